// Package call is the work that every Go peer does for one job: the request
// that reqfuse sends, made with net/http and encoding/json, and a check of the reply.
package call

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"example.com/reqfuse/pkg/analysis"
)

// Model is the simulated provider's name for its model.
const Model = "bench-model"

// Job is a job as the peers see it.
type Job struct {
	ID    string `json:"id"`
	Batch string `json:"batch"`
	Text  string `json:"text"`
}

// Kind names the job's type to River.
func (Job) Kind() string { return "analyse" }

// Result is what a peer stores.
type Result struct {
	ID       string `json:"id"`
	Batch    string `json:"batch"`
	Status   string `json:"status"`
	Tier     string `json:"tier"`
	Analysis Fields `json:"analysis"`
	Usage    usage  `json:"usage"`
}

// Fields are the nine that the model is asked for.
type Fields struct {
	Kind      analysis.Kind      `json:"kind"`
	Type      analysis.Type      `json:"type"`
	Qualities []analysis.Quality `json:"qualities"`
	Domain    analysis.Domain    `json:"domain"`
	Functions []string           `json:"functions"`
	Users     []string           `json:"users"`
	Scenarios []string           `json:"scenarios"`
	Suggested []string           `json:"suggested"`
	Questions []string           `json:"questions"`
}

func (f *Fields) valid() bool {
	unknown := func(q analysis.Quality) bool { return !slices.Contains(analysis.Qualities, q) }
	return slices.Contains(analysis.Kinds, f.Kind) && slices.Contains(analysis.Types, f.Type) &&
		slices.Contains(analysis.Domains, f.Domain) && f.Qualities != nil && !slices.ContainsFunc(f.Qualities, unknown) &&
		f.Functions != nil && f.Users != nil && f.Scenarios != nil && f.Suggested != nil && f.Questions != nil
}

type usage struct {
	Input  int `json:"prompt_tokens"`
	Output int `json:"completion_tokens"`
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

type request struct {
	Model  string `json:"model"`
	Format struct {
		Type string `json:"type"`
	} `json:"response_format"`
	Messages  []message `json:"messages"`
	MaxTokens int       `json:"max_tokens"`
}

// Body is the request for a text, byte for byte as reqfuse sends it.
func Body(text string) []byte {
	prompt := analysis.NewPrompt(analysis.StepAnalyse, text, nil)
	req := request{Model: Model, Messages: []message{{"system", prompt.System}, {"user", prompt.User}}, MaxTokens: 2048}
	req.Format.Type = "json_object"
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(&req) // strings and numbers always encode
	return bytes.TrimSpace(body.Bytes())
}

// Client calls one provider.
type Client struct {
	http *http.Client
	url  string
}

// NewClient keeps an idle connection for each call in flight.
func NewClient(baseURL string, concurrency int) *Client {
	transport := &http.Transport{MaxIdleConnsPerHost: concurrency}
	return &Client{&http.Client{Transport: transport, Timeout: 30 * time.Second}, baseURL + "/chat/completions"}
}

// Close closes the idle connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// Post makes one call and returns the body of its answer.
func (c *Client) Post(ctx context.Context, text string) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url, bytes.NewReader(Body(text)))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := c.http.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err == nil && resp.StatusCode != http.StatusOK {
		err = fmt.Errorf("the provider answered %s", resp.Status)
	}
	return body, err
}

// Analyse makes one call and checks its answer.
func (c *Client) Analyse(ctx context.Context, job Job) (*Result, error) {
	body, err := c.Post(ctx, job.Text)
	if err != nil {
		return nil, err
	}
	var reply struct {
		Choices []struct{ Message message }
		Usage   usage
	}
	if err := json.Unmarshal(body, &reply); err != nil {
		return nil, err
	}
	result := &Result{ID: job.ID, Batch: job.Batch, Status: "ok", Tier: "model", Usage: reply.Usage}
	if len(reply.Choices) == 0 || json.Unmarshal([]byte(reply.Choices[0].Message.Content), &result.Analysis) != nil || !result.Analysis.valid() {
		return nil, errors.New("the reply is not an analysis")
	}
	return result, nil
}
