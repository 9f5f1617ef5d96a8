package provider

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/bytedance/sonic/encoder"
)

// Request is one question to a model.
type Request struct {
	// System and Schema should be among a few constants: their encoded form is
	// kept. Schema is a JSON Schema for the answer, sent in JSONSchema mode.
	System, User string
	Schema       json.RawMessage
	// Temperature and MaxTokens override the config's unless zero.
	Temperature *float64
	MaxTokens   int
}

// maxPreambles bounds the memory of a caller whose prompts are not constant.
const maxPreambles = 16

// preamble is the encoded start of every request with one system prompt and schema.
type preamble struct {
	system, schema string
	encoded        string // ends where the user's message begins
}

// requestEncoder writes request bodies for one model.
type requestEncoder struct {
	cfg Config
	// known is replaced, never changed. An entry lost to a race is only encoded again.
	known atomic.Pointer[[]preamble]
}

// encode returns a body of its own rather than a pooled one, since the
// transport may go on reading it after the call has returned.
func (e *requestEncoder) encode(req Request) ([]byte, error) {
	start, err := e.preamble(req)
	if err != nil {
		return nil, err
	}
	const closing = 96 // room for the limit and the temperature
	user := quote(req.User)
	b := make([]byte, 0, len(start)+len(user)+closing)
	b = append(append(b, start...), user...)
	b = append(append(append(b, `}],"`...), e.cfg.TokenField...), `":`...)
	b = strconv.AppendInt(b, int64(cmp.Or(req.MaxTokens, e.cfg.MaxTokens)), 10)
	if t := cmp.Or(req.Temperature, e.cfg.Temperature); t != nil {
		if math.IsNaN(*t) || math.IsInf(*t, 0) {
			return nil, errors.New("temperature is not a finite number")
		}
		b = strconv.AppendFloat(append(b, `,"temperature":`...), *t, 'g', -1, 64)
	}
	return append(b, '}'), nil
}

func (e *requestEncoder) preamble(req Request) (string, error) {
	var known []preamble
	if p := e.known.Load(); p != nil {
		known = *p
	}
	for _, p := range known {
		if p.system == req.System && p.schema == string(req.Schema) {
			return p.encoded, nil
		}
	}
	var schema bytes.Buffer
	if len(req.Schema) > 0 && json.Compact(&schema, req.Schema) != nil {
		return "", errors.New("the answer's schema is not valid JSON")
	}
	messages := e.chatFields
	if e.cfg.API == Anthropic {
		messages = e.anthropicFields
	}
	encoded := `{"model":` + quote(e.cfg.Model) + messages(req.System, schema.String()) + `{"role":"user","content":`
	grown := append([]preamble{{req.System, string(req.Schema), encoded}}, known[:min(len(known), maxPreambles-1)]...)
	e.known.Store(&grown)
	return encoded, nil
}

// chatFields returns the OpenAI fields up to the last message.
func (e *requestEncoder) chatFields(system, schema string) string {
	var s string
	switch {
	case e.cfg.JSONMode == JSONOff:
	case e.cfg.JSONMode == JSONSchema && schema != "":
		s = `,"response_format":{"type":"json_schema","json_schema":{"name":"answer","strict":true,"schema":` + schema + `}}`
	default:
		s = `,"response_format":{"type":"json_object"}`
		if !strings.Contains(strings.ToLower(system), "json") { // providers refuse this mode otherwise
			system = strings.TrimSpace(system + "\nAnswer in JSON.")
		}
	}
	s += `,"messages":[`
	if system != "" {
		s += `{"role":"system","content":` + quote(system) + `},`
	}
	return s
}

// anthropicFields returns the Anthropic fields up to the last message. That
// API has no object mode, so without a schema the prompt alone asks for JSON.
func (e *requestEncoder) anthropicFields(system, schema string) string {
	var s string
	if e.cfg.JSONMode == JSONSchema && schema != "" {
		s = `,"output_config":{"format":{"type":"json_schema","schema":` + schema + `}}`
	}
	if system != "" {
		s += `,"system":` + quote(system)
	}
	return s + `,"messages":[`
}

func quote(s string) string { return encoder.Quote(strings.ToValidUTF8(s, "\uFFFD")) }
