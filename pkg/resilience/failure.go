// Package resilience decides whether and how a model is called: failure
// classes, retries, one breaker for a whole fleet of workers, and limits. It
// knows nothing of what the calls are for.
package resilience

import "time"

// Class is the outcome of one call, as far as policy cares.
type Class string

// The classes.
const (
	OK          Class = "ok"
	Transient   Class = "transient"   // timeout, reset, 5xx: retried, and counts for the breaker
	Garbled     Class = "garbled"     // an answer that does not fit: as Transient
	Throttled   Class = "throttled"   // slow down: costs no attempt, and is not counted
	Unavailable Class = "unavailable" // bad key, no credit, unknown model: opens the breaker at once
	TooLong     Class = "too_long"    // these three are the request's fault: no retry, not counted
	Refused     Class = "refused"
	Rejected    Class = "rejected"
)

// Classes lists every class.
var Classes = []Class{OK, Transient, Garbled, Throttled, Unavailable, TooLong, Refused, Rejected}

// Failure is a classified error from one call.
type Failure struct {
	Class Class
	// Wait is how long the provider asked callers to stay away, uncapped; 0 if it named no wait.
	Wait time.Duration
	// Detail is one short line for a person. It goes to logs, results and the
	// breaker's status, so it holds no key, account id or request text.
	Detail string
}

func (f *Failure) Error() string { return string(f.Class) + ": " + f.Detail }

// Tokens is what one call consumed.
type Tokens struct{ Input, Output int }
