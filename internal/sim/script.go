package sim

import (
	"net/http"
	"strconv"
	"sync"
	"time"
)

// Script decides the reply to a call. It runs concurrently, and should not
// block: Reply.Delay and Reply.Wait also end when the caller hangs up.
type Script func(Call) Reply

// Call is one request as the provider saw it.
type Call struct {
	Seq         int       // 1 for the server's first call
	Time        time.Time // of arrival
	InFlight    int       // at arrival, this call included
	Anthropic   bool      // it came to /messages rather than /chat/completions
	Model       string    // the provider's name for the model
	User        string    // the last user message
	Outline     bool      // the system prompt mentions "outline"
	MaxTokens   int       // under either field name
	Temperature *float64
	Header      http.Header
	Body        string // the request as sent
}

// Reply says how to answer. The zero value is a valid analysis, at once.
type Reply struct {
	Wait   <-chan struct{} // if set, nothing happens until it yields or is closed
	Delay  time.Duration   // follows Wait
	Status int             // 0 is 200; any other comes with a plain error unless Body is set
	Header http.Header
	Body   string // the whole HTTP body, verbatim
	Text   string // what the model says, in place of the analysis
	Usage  Usage  // zero is DefaultUsage
	Fault  Fault  // overrides Status and Body
}

// Usage is the token count that an answer reports.
type Usage struct{ Input, Output int }

// DefaultUsage is reported unless the reply names another.
var DefaultUsage = Usage{Input: 120, Output: 80}

// Fault is a way to fail that a status code does not describe.
type Fault string

// The faults.
const (
	Silence     Fault = "silence"      // no byte, until the caller hangs up
	Drip        Fault = "drip"         // 200, then blank lines until the caller hangs up
	Endless     Fault = "endless"      // 200, then a body without end
	Cut         Fault = "cut"          // 200, half the body, then the connection closes
	Reset       Fault = "reset"        // a TCP reset
	Prose       Fault = "prose"        // a well-formed reply in which the model chats
	EmptyObject Fault = "empty_object" // a well-formed reply in which the model says {}
)

// Faults lists every fault.
var Faults = []Fault{Silence, Drip, Endless, Cut, Reset, Prose, EmptyObject}

// Always gives every call the same reply.
func Always(reply Reply) Script { return func(Call) Reply { return reply } }

// Healthy answers every call after delay.
func Healthy(delay time.Duration) Script { return Always(Reply{Delay: delay}) }

// Down answers every call with 503.
func Down() Script { return Always(Reply{Status: http.StatusServiceUnavailable}) }

// Throttled answers every call with 429, and names wait in Retry-After unless it is 0.
func Throttled(wait time.Duration) Script {
	reply := Reply{Status: http.StatusTooManyRequests}
	if wait > 0 {
		reply.Header = http.Header{"Retry-After": {strconv.FormatFloat(wait.Seconds(), 'f', -1, 64)}}
	}
	return Always(reply)
}

// Capacity serves n calls at a time, each for delay, and answers the rest with a bare 429.
func Capacity(n int, delay time.Duration) Script { return slotted(n, delay, false) }

// Slots serves n calls at a time, each for delay, and queues the rest, as a
// local inference server does. An abandoned call still takes its turn.
func Slots(n int, delay time.Duration) Script { return slotted(n, delay, true) }

func slotted(n int, delay time.Duration, queue bool) Script {
	var (
		mu   sync.Mutex
		free = make([]time.Time, max(n, 1)) // when each slot's last call ends
		next int                            // calls take equally long, so slots come free in turn
	)
	return func(Call) Reply {
		mu.Lock()
		defer mu.Unlock()
		now := time.Now()
		queued := max(free[next].Sub(now), 0)
		if queued > 0 && !queue {
			return Reply{Status: http.StatusTooManyRequests}
		}
		free[next] = now.Add(queued + delay)
		next = (next + 1) % len(free)
		return Reply{Delay: queued + delay}
	}
}
