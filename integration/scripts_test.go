package integration

import (
	"net/http"
	"strings"
	"sync"

	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/analysis"
)

// Settings that shorten a model's waits.
const (
	quickRetry  = "retry: {max: 3, delay: 20ms, jitter: 5ms}, "
	noRetry     = "retry: {max: 0}, "
	quickProbes = "open: 300ms, max_open: 300ms"
	// neverOpens is a breaker that failures do not move.
	neverOpens = "breaker: {failures: 1000000, rate: 1, " + quickProbes + "}, "
)

var serverError = sim.Reply{Status: http.StatusInternalServerError}

func isProbe(call sim.Call) bool { return strings.Contains(call.User, analysis.ProbeText) }

// onText gives reply to the calls that quote text, and answers the others.
func onText(text string, reply sim.Reply) sim.Script {
	return func(call sim.Call) sim.Reply {
		if strings.Contains(call.User, text) {
			return reply
		}
		return sim.Reply{}
	}
}

// heldReply is an answer that comes once release has been called.
func heldReply() (_ sim.Reply, release func()) {
	gate := make(chan struct{})
	return sim.Reply{Wait: gate}, sync.OnceFunc(func() { close(gate) })
}

// callsWith returns the recorded calls that quote text.
func (m *simModel) callsWith(text string) (found []sim.Call) {
	for _, call := range m.Calls() {
		if strings.Contains(call.User, text) {
			found = append(found, call)
		}
	}
	return found
}

// paidCalls counts the calls that were not probes.
func (m *simModel) paidCalls() int { return len(m.Calls()) - len(m.callsWith(analysis.ProbeText)) }
