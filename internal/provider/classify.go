package provider

import (
	"net/http"
	"strconv"

	"example.com/reqfuse/pkg/resilience"
)

type verdict struct {
	class resilience.Class
	hint  string
}

func badFinish(finish string) (verdict, bool) {
	return verdict{resilience.Garbled, "the answer was cut off; raise max_tokens"}, finish == "length" || finish == "max_tokens"
}

func (r *response) classify() *resilience.Failure {
	class := resilience.Rejected
	switch {
	case r.accepted():
		class = resilience.Garbled
	case r.status == http.StatusTooManyRequests:
		class = resilience.Throttled
	case r.status >= 500:
		class = resilience.Transient
	case r.status > 400 && r.status <= 404:
		class = resilience.Unavailable
	}
	return &resilience.Failure{Class: class, Detail: "HTTP " + strconv.Itoa(r.status)}
}

func at(v any, key string) any { m, _ := v.(map[string]any); return m[key] }

func scalar(v any) string { s, _ := v.(string); return s }
