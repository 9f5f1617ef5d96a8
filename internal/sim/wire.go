package sim

import (
	"bytes"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/bytedance/sonic"
	"github.com/bytedance/sonic/encoder"
)

const fields = `"kind":"statement","type":"both","qualities":["performance"],"domain":"education",` +
	`"functions":["notify subscribed students"],"users":["students"],"scenarios":["When a seat opens"],` +
	`"suggested":[],"questions":["Within how many seconds?"]`

// What a healthy model says, whatever the requirement.
const (
	Analysis            = `{` + fields + `}`
	AnalysisWithOutline = `{` + fields + `,"outline":"# Seat alerts\n\n## Goal\n\nTell students when a seat opens.\n"}`
)

const maxRequest = 4 << 20

var (
	quotedAnalysis = encoder.Quote(Analysis)
	quotedOutline  = encoder.Quote(AnalysisWithOutline)

	buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}
)

// request covers both formats. Contents stay raw, since the long system prompt is only searched.
type request struct {
	Model    string                 `json:"model"`
	System   sonic.NoCopyRawMessage `json:"system"`
	Messages []struct {
		Role    string                 `json:"role"`
		Content sonic.NoCopyRawMessage `json:"content"`
	} `json:"messages"`
	MaxTokens           int      `json:"max_tokens"`
	MaxCompletionTokens int      `json:"max_completion_tokens"`
	Temperature         *float64 `json:"temperature"`
}

func readCall(w http.ResponseWriter, r *http.Request) (Call, error) {
	buf := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buf)
	buf.Reset()
	if _, err := buf.ReadFrom(http.MaxBytesReader(w, r.Body, maxRequest)); err != nil {
		return Call{}, err
	}
	call := Call{Header: r.Header, Body: buf.String(), Anthropic: strings.HasSuffix(r.URL.Path, "/messages")}
	var req request
	if err := sonic.UnmarshalString(call.Body, &req); err != nil {
		return Call{}, err
	}
	call.Model, call.Temperature = req.Model, req.Temperature
	call.MaxTokens = max(req.MaxTokens, req.MaxCompletionTokens)
	system, user := req.System, []byte(nil)
	for _, m := range req.Messages {
		switch m.Role {
		case "system":
			system = m.Content
		case "user":
			user = m.Content
		}
	}
	call.Outline = bytes.Contains(system, []byte("outline"))
	err := sonic.Unmarshal(user, &call.User)
	return call, err
}

// appendBody appends the HTTP body of reply, in the format of call.
func appendBody(b []byte, call Call, reply Reply) []byte {
	switch {
	case reply.Body != "":
		return append(b, reply.Body...)
	case reply.Status != http.StatusOK:
		return fmt.Appendf(b, `{"type":"error","error":{"message":%q}}`, http.StatusText(reply.Status))
	}
	text := quotedAnalysis
	if reply.Text != "" {
		text = encoder.Quote(reply.Text)
	} else if call.Outline {
		text = quotedOutline
	}
	if reply.Usage == (Usage{}) {
		reply.Usage = DefaultUsage
	}
	shape := &chatShape
	if call.Anthropic {
		shape = &messagesShape
	}
	b = append(append(b, shape.beforeText...), text...)
	b = strconv.AppendInt(append(b, shape.beforeInput...), int64(reply.Usage.Input), 10)
	b = strconv.AppendInt(append(b, shape.beforeOutput...), int64(reply.Usage.Output), 10)
	return append(b, "}}"...)
}

// shape is the constant text of an answer, around its three values.
type shape struct{ beforeText, beforeInput, beforeOutput string }

var (
	chatShape = shape{
		`{"id":"chatcmpl-sim","object":"chat.completion","choices":[{"index":0,"message":{"role":"assistant","content":`,
		`},"finish_reason":"stop"}],"usage":{"prompt_tokens":`,
		`,"completion_tokens":`,
	}
	messagesShape = shape{
		`{"id":"msg_sim","type":"message","role":"assistant","content":[{"type":"text","text":`,
		`}],"stop_reason":"end_turn","usage":{"input_tokens":`,
		`,"output_tokens":`,
	}
)
