package provider

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

const (
	// flaggedInput is the code given to OpenRouter's moderation error, which has none.
	flaggedInput = "flagged_input"
	// maxWraps is how many gateways may each have wrapped the error.
	maxWraps = 4
)

// fault is what an error reply says, whatever its shape. Only known fields are
// read: others, such as flagged_input, hold the user's text.
type fault struct {
	wording
	status     int         // of the response, or of the error inside a 2xx
	header     http.Header // with those that OpenRouter passes on in the body
	reported   bool        // the body holds an error
	codes      []string    // in lower case, each error's most specific first
	quotas     []string    // Gemini's quota ids
	retryDelay string      // Gemini's
	messages   []string
}

func readFault(r *response) *fault {
	f := &fault{status: r.status, header: r.header}
	f.readBody(r.body, 0)
	f.wording = newWording(f.messages, r.user)
	if r.accepted() {
		f.status = f.innerStatus()
	}
	return f
}

func (f *fault) hasCode(code string) bool { return slices.Contains(f.codes, code) }

func (f *fault) innerStatus() int {
	for _, code := range f.codes {
		if n, err := strconv.Atoi(code); err == nil && n >= 400 && n <= 599 {
			return n
		}
	}
	for _, code := range f.codes {
		if n, ok := impliedStatus[code]; ok {
			return n
		}
	}
	return http.StatusInternalServerError
}

// readBody finds the error in a body: nested, flat, in a choice, in an array, or plain text.
func (f *fault) readBody(body string, wraps int) {
	var root any
	if json.Unmarshal([]byte(body), &root) != nil {
		f.messages = append(f.messages, body)
		return
	}
	if text, ok := root.(string); ok {
		f.messages = append(f.messages, text)
		return
	}
	root = first(root)
	for _, e := range []any{at(root, "error"), at(first(at(root, "choices")), "error")} {
		if present(e) {
			f.reported = true
			f.readError(e, wraps)
		}
	}
	if at(root, "choices") == nil && at(root, "content") == nil {
		code := scalar(at(root, "code"))
		f.reported = f.reported || at(root, "object") == "error" || at(root, "type") == "error" ||
			at(root, "success") == false || code != "" && code != "0" && code != "200"
		f.readFields(root, wraps)
	}
}

func (f *fault) readError(e any, wraps int) {
	if text, ok := e.(string); ok {
		f.messages = append(f.messages, text)
		return
	}
	f.readFields(e, wraps)
	for _, key := range []string{"innererror", "error"} {
		if inner := at(e, key); inner != nil && wraps < maxWraps {
			f.readError(inner, wraps+1)
		}
	}
}

func (f *fault) readFields(e any, wraps int) {
	for _, detail := range list(at(e, "details")) { // Anthropic's is an object, Gemini's a list
		f.addCodes(detail, "error_code", "reason")
		if delay := scalar(at(detail, "retryDelay")); delay != "" {
			f.retryDelay = delay
		}
		for _, violation := range list(at(detail, "violations")) {
			f.quotas = append(f.quotas, scalar(at(violation, "quotaId")))
		}
	}
	f.addCodes(e, "code", "type", "status")
	f.addMessages(e, "message", "msg", "detail", "param")
	for _, detail := range list(at(e, "detail")) { // FastAPI's validation errors
		f.addMessages(detail, "message", "msg")
		for _, field := range list(at(detail, "loc")) {
			f.messages = append(f.messages, scalar(field))
		}
	}
	f.readMetadata(at(e, "metadata"), wraps)
}

// readMetadata reads what OpenRouter adds, which includes the upstream's own error.
func (f *fault) readMetadata(meta any, wraps int) {
	f.addCodes(meta, "limit_source", "error_type")
	if at(meta, flaggedInput) != nil || present(at(meta, "reasons")) {
		f.codes = append(f.codes, flaggedInput)
	}
	if passed, ok := at(meta, "headers").(map[string]any); ok {
		merged := http.Header{}
		maps.Copy(merged, f.header)
		for name, value := range passed {
			merged.Add(name, scalar(value))
		}
		f.header = merged
	}
	if raw, ok := at(meta, "raw").(string); ok && wraps < maxWraps {
		f.readBody(raw, wraps+1)
	}
}

func (f *fault) addCodes(e any, keys ...string) {
	const most = 32 // each is compared with every rule and, to be shown, with the user's text
	for _, key := range keys {
		if code := strings.ToLower(scalar(at(e, key))); code != "" && code != "error" && len(f.codes) < most {
			f.codes = append(f.codes, code)
		}
	}
}

func (f *fault) addMessages(e any, keys ...string) {
	for _, key := range keys {
		if text := scalar(at(e, key)); text != "" {
			f.messages = append(f.messages, text)
		}
	}
}

// at returns a field of decoded JSON, or nil if v is not an object.
func at(v any, key string) any {
	object, _ := v.(map[string]any)
	return object[key]
}

// list takes a lone value as a list of one.
func list(v any) []any {
	if items, ok := v.([]any); ok || v == nil {
		return items
	}
	return []any{v}
}

func first(v any) any {
	if items := list(v); len(items) > 0 {
		return items[0]
	}
	return nil
}

// scalar returns a string or a number as text, and anything else as "".
func scalar(v any) string {
	if n, ok := v.(float64); ok {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	s, _ := v.(string)
	return s
}
