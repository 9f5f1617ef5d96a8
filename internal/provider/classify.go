package provider

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"example.com/reqfuse/pkg/resilience"
)

// classify names the failure of a response that holds no answer.
func (r *response) classify() *resilience.Failure {
	f := readFault(r)
	if r.accepted() && !f.reported {
		return &resilience.Failure{Class: resilience.Garbled, Detail: r.noAnswer()}
	}
	v := rules[slices.IndexFunc(rules, func(rule rule) bool { return rule.matches(f) })].verdict
	return &resilience.Failure{Class: v.class, Wait: namedWait(f, v.class), Detail: r.label(f) + ": " + v.hint}
}

func (r rule) matches(f *fault) bool {
	if r.when != nil && !r.when(f) {
		return false
	}
	return len(r.codes)+len(r.phrases) == 0 || slices.ContainsFunc(r.codes, f.hasCode) || slices.ContainsFunc(r.phrases, f.says)
}

func status(codes ...int) func(*fault) bool {
	return func(f *fault) bool { return slices.Contains(codes, f.status) }
}

func statusIn(lo, hi int) func(*fault) bool {
	return func(f *fault) bool { return lo <= f.status && f.status <= hi }
}

func header(name, value string) func(*fault) bool {
	return func(f *fault) bool { return strings.EqualFold(f.header.Get(name), value) }
}

func both(a, b func(*fault) bool) func(*fault) bool {
	return func(f *fault) bool { return a(f) && b(f) }
}

var invalid = status(http.StatusBadRequest, http.StatusUnprocessableEntity)

func retryable(f *fault) bool {
	const clientClosed = 499 // from a gateway that gave up on its upstream
	return f.status >= clientClosed || f.status == http.StatusRequestTimeout ||
		f.status == http.StatusConflict || f.status == http.StatusTooEarly
}

// dailyQuota tells Gemini's spent daily quota from its per-minute one, which has the same wording.
func dailyQuota(f *fault) bool {
	return slices.ContainsFunc(f.quotas, func(id string) bool { return strings.Contains(id, "PerDay") }) ||
		f.status == http.StatusTooManyRequests && f.says("quotaid*perday")
}

// noAnswer describes a 2xx response with neither an answer nor an error.
func (r *response) noAnswer() string {
	body := strings.TrimSpace(r.body)
	switch {
	case body == "":
		return "the reply was blank"
	case body[0] == '<':
		return "the reply is a web page; check that url is the API's address"
	case strings.HasPrefix(body, "data:"), strings.HasPrefix(body, "event:"):
		return "the reply is an event stream, which was not asked for"
	case body[0] != '{':
		return "the reply is not a JSON object"
	}
	return "the reply holds no answer"
}

// label is the status and the most specific code that is safe to show.
func (r *response) label(f *fault) string {
	label := "HTTP " + strconv.Itoa(r.status)
	if i := slices.IndexFunc(f.codes, r.showable); i >= 0 {
		label += " " + f.codes[i]
	}
	return label
}

// showable admits a short number, or words such as invalid_api_key, if they
// come from neither the user's text nor a secret. Ids mix letters with digits
// or hyphens, and never pass.
func (r *response) showable(code string) bool {
	const overlap = 4 // providers quote as little as a key's last four characters
	number := len(code) <= 5 && strings.Trim(code, "0123456789") == ""
	words := len(code) <= 48 && strings.Trim(code, "abcdefghijklmnopqrstuvwxyz_.") == ""
	if !number && !words || code == strconv.Itoa(r.status) || strings.Contains(strings.ToLower(r.user), code) {
		return false
	}
	for i := 0; i == 0 || i+overlap <= len(code); i++ {
		if strings.Contains(r.secrets, code[i:min(i+overlap, len(code))]) {
			return false
		}
	}
	return true
}
