package provider

import (
	"net/http"
	"strings"

	"github.com/bytedance/sonic"

	"example.com/reqfuse/pkg/resilience"
)

// response is what came back from one call, and what must be kept out of its Detail.
type response struct {
	status  int
	header  http.Header
	body    string
	user    string // the user's message, which an error may echo
	secrets string // in lower case
}

func (r *response) accepted() bool { return r.status/100 == 2 }

// envelope is an answer in either format, so a gateway may reply in the other
// one. Fields typed any vary between providers.
type envelope struct {
	Error   any `json:"error"`
	Choices []struct {
		Error        any    `json:"error"`
		FinishReason string `json:"finish_reason"`
		Message      struct {
			Content any `json:"content"` // a string, or a list of blocks
			Refusal any `json:"refusal"`
		} `json:"message"`
	} `json:"choices"`
	Content    []block `json:"content"`
	StopReason string  `json:"stop_reason"`
	Usage      usage   `json:"usage"`

	// Gemini's own format, which some gateways pass through.
	PromptFeedback struct {
		BlockReason string `json:"blockReason"`
	} `json:"promptFeedback"`
	Candidates []struct {
		FinishReason string `json:"finishReason"`
		Content      struct {
			Parts []block `json:"parts"`
		} `json:"content"`
	} `json:"candidates"`
	UsageMetadata struct {
		Prompt     float64 `json:"promptTokenCount"`
		Candidates float64 `json:"candidatesTokenCount"`
		Thoughts   float64 `json:"thoughtsTokenCount"`
	} `json:"usageMetadata"`
}

type block struct {
	Type    string `json:"type"`
	Text    string `json:"text"`
	Thought bool   `json:"thought"`
}

// usage holds floats because some gateways write 12.0.
type usage struct {
	Prompt     float64 `json:"prompt_tokens"`
	Completion float64 `json:"completion_tokens"`
	Total      float64 `json:"total_tokens"`
	Details    struct {
		Reasoning float64 `json:"reasoning_tokens"`
	} `json:"completion_tokens_details"`
	Input      float64 `json:"input_tokens"`
	Output     float64 `json:"output_tokens"`
	CacheRead  float64 `json:"cache_read_input_tokens"`
	CacheWrite float64 `json:"cache_creation_input_tokens"`
}

// tokens counts each billed token once. OpenAI's counts include cached and
// reasoning tokens; Anthropic's input leaves out the cache; Gemini shows
// reasoning only in the total.
func (e *envelope) tokens() resilience.Tokens {
	u, g := &e.Usage, &e.UsageMetadata
	in := u.Prompt
	if in == 0 {
		in = max(u.Input+u.CacheRead+u.CacheWrite, g.Prompt)
	}
	out := max(u.Completion, u.Output, u.Details.Reasoning, g.Candidates+g.Thoughts)
	if in > 0 {
		out = max(out, u.Total-in)
	}
	const most = 1e9 // nonsense must neither overflow nor refund a budget
	return resilience.Tokens{Input: int(min(max(in, 0), most)), Output: int(min(max(out, 0), most))}
}

// outcome returns the text, why the model stopped, and whether the reply holds an error.
func (e *envelope) outcome() (text, finish string, failed bool) {
	failed = present(e.Error)
	switch {
	case len(e.Choices) > 0:
		c := &e.Choices[0]
		text, finish = contentText(c.Message.Content), c.FinishReason
		if present(c.Message.Refusal) {
			finish = "refusal"
		}
		return text, finish, failed || present(c.Error)
	case len(e.Candidates) > 0:
		return blockText(e.Candidates[0].Content.Parts), e.Candidates[0].FinishReason, failed
	case e.PromptFeedback.BlockReason != "":
		return "", "content_filter", failed
	}
	return blockText(e.Content), e.StopReason, failed
}

// present reports whether a field says anything: gateways fill unused ones
// with null, false, "" or an object of empty fields.
func present(v any) bool {
	switch v := v.(type) {
	case string:
		return v != ""
	case bool:
		return v
	case float64:
		return v != 0
	case []any:
		return len(v) > 0
	case map[string]any:
		for _, field := range v {
			if present(field) {
				return true
			}
		}
	}
	return false
}

func contentText(content any) string {
	parts, ok := content.([]any)
	if !ok {
		return scalar(content)
	}
	blocks := make([]block, len(parts))
	for i, part := range parts {
		blocks[i] = block{Type: scalar(at(part, "type")), Text: scalar(at(part, "text"))}
	}
	return blockText(blocks)
}

func blockText(blocks []block) string {
	if len(blocks) == 1 && blocks[0].spoken() {
		return blocks[0].Text
	}
	var text strings.Builder
	for _, b := range blocks {
		if b.spoken() {
			text.WriteString(b.Text)
		}
	}
	return text.String()
}

func (b block) spoken() bool { return (b.Type == "text" || b.Type == "") && !b.Thought }

// interpret turns a response into an answer or a failure. A good answer is
// decoded once; only the rest pay for the loose decoding of errors.
func (r *response) interpret() (Reply, *resilience.Failure) {
	var e envelope
	// A field of an odd type is skipped and the rest still decoded; broken JSON gives no answer.
	if err := sonic.UnmarshalString(r.body, &e); err != nil && !sonic.ValidString(r.body) {
		e = envelope{}
	}
	reply := Reply{Tokens: e.tokens()}
	text, finish, failed := e.outcome()
	if failed || !r.accepted() {
		return reply, r.classify()
	}
	if v, bad := badFinish(finish); bad {
		return reply, &resilience.Failure{Class: v.class, Detail: v.hint}
	}
	if strings.TrimSpace(text) == "" {
		return reply, r.classify()
	}
	reply.Text = text
	return reply, nil
}
