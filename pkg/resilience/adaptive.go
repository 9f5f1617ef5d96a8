package resilience

import (
	"cmp"
	"math"
	"time"
)

// limiter finds how many calls in flight a provider can take from this worker.
//
// It grows quickly until the provider first throttles. Each throttle then cuts
// it to the calls that were accepted, and it tries one more only after many
// answers, so about one call in a hundred is spent on finding the edge. Tries
// that meet no throttle come faster and faster.
//
// A server that only queues never throttles, so latency bounds it too. A call
// that had n ahead of it and took L suggests that n×T/L would take T.
type limiter struct {
	policy *Policy
	calls  int
	// ceiling holds the calls lower while failures are forecast; 0 is none.
	ceiling int

	answers  int           // since the last change
	raises   int           // since the last throttle in the fleet; from fastAfter on, growth is quick
	alone    time.Duration // the latency of a call with no company
	usual    time.Duration // a moving mean of latency
	lastCut  time.Time     // for a named wait
	lastSlow time.Time
}

const (
	fastAfter = 5
	// firstCalls is what any provider is offered before it has answered.
	firstCalls = 16
	// A concurrency of trustedCalls or more is reached in trustSteps beats, with
	// no answer needed. Nobody sets that for a server that only queues, and each
	// round of growth would take a whole call.
	trustedCalls, trustSteps = 1000, 4
)

func newLimiter(p *Policy) limiter {
	l := limiter{policy: p, calls: p.Concurrency, raises: fastAfter}
	if p.Adaptive {
		l.calls = l.first()
	}
	return l
}

func (l *limiter) allowed() int { return min(l.calls, cmp.Or(l.ceiling, l.calls)) }

// slowDown takes a worker's mean calls in flight, which may be well below its limit.
func (l *limiter) slowDown(load int) { l.ceiling = max(1, min(l.allowed(), load)*2/3) }

func (l *limiter) speedUp() {
	if l.ceiling > 0 {
		l.ceiling += 1 + l.ceiling/4
	}
	if l.ceiling >= l.policy.Concurrency {
		l.ceiling = 0
	}
}

func (l *limiter) first() int {
	if l.policy.Concurrency >= trustedCalls {
		return l.policy.Concurrency / trustSteps
	}
	return min(l.policy.Concurrency, firstCalls)
}

// trust takes one step towards a trusted concurrency, until the provider first
// answers or throttles. All at once, the calls would come back as one wave too.
func (l *limiter) trust(inFlight int) (grew bool) {
	most := l.policy.Concurrency
	if grew = most >= trustedCalls && l.calls < most && inFlight >= l.first() && l.usual == 0 && l.raises >= fastAfter; grew {
		l.calls = min(l.calls+l.first(), most)
	}
	return grew
}

// rampUp follows a closing: a small probe can pass where real traffic would not.
func (l *limiter) rampUp() {
	l.calls, l.answers, l.raises = max(1, min(l.calls, l.first()/4, firstCalls)), 0, fastAfter
}

// unqueued takes the latency of a call made while no worker had a second in flight.
func (l *limiter) unqueued(latency time.Duration) {
	if l.alone > 0 {
		l.alone = min(latency, l.alone+(latency-l.alone)/4)
	}
}

func (l *limiter) answered(load int, latency time.Duration) {
	most := l.policy.Concurrency
	if l.policy.Adaptive {
		most = l.bound(load, latency)
	}
	step := 0
	if l.raises >= fastAfter {
		// Slow calls give few chances to grow, so each counts for more.
		step = min(max(int(latency/(50*time.Millisecond)), 1), firstCalls)
	} else if l.answers++; 2*load > l.calls && l.answers >= min(96, 8*l.calls)>>l.raises {
		step, l.answers = 1, 0
		l.raises++
	}
	l.calls = min(l.calls+step, most)
}

// throttled takes the calls still in flight, and the wait that the provider named, if any.
func (l *limiter) throttled(accepted int, wait time.Duration) {
	switch {
	case !l.policy.Adaptive:
	case wait == 0:
		l.calls = max(1, min(l.calls, accepted))
	case time.Since(l.lastCut) > wait:
		// A named wait is mostly about a rate, and refuses every call in flight: cut once.
		l.calls, l.lastCut = max(1, l.calls*3/4), time.Now()
	}
	l.careful()
}

// careful follows a throttle anywhere in the fleet.
func (l *limiter) careful() {
	if l.policy.Adaptive {
		l.raises = 0
	}
}

// bound is the most calls that an answer's latency allows. Latency follows the
// length of an answer too, so one slow call only stops growth; a cut takes a
// run of them that nears the timeout.
func (l *limiter) bound(load int, latency time.Duration) int {
	l.alone, l.usual = cmp.Or(l.alone, latency), cmp.Or(l.usual, latency)
	l.usual += (latency - l.usual) / 4
	target := l.target()
	fits := int(math.Ceil(min(float64(load)*float64(target)/float64(max(latency, 1)), float64(l.policy.Concurrency))))
	if latency <= target {
		return max(l.calls, fits)
	}
	l.lastSlow = time.Now()
	if min(latency, l.usual) > max(target, l.policy.Timeout*3/5, l.alone*11/10) {
		return max(1, min(l.calls, max(fits, l.calls*4/5)))
	}
	return l.calls
}

// target is the latency up to which the limit may grow. A model that is slow
// even alone must still get calls in parallel.
func (l *limiter) target() time.Duration {
	return min(max(l.policy.Timeout/3, l.alone*3/2), l.policy.Timeout*4/5)
}

// heard takes another worker's answers: this one's calls may all be queued behind them.
func (l *limiter) heard(t tally, alone time.Duration) {
	l.alone = cmp.Or(l.alone, alone)
	if l.policy.Adaptive && t.Latency > l.target()*time.Duration(t.Calls) {
		l.lastSlow = time.Now()
	}
}

// crowded reports whether a call that timed out was one of too many, as the
// model answered others slowly meanwhile. If so, it cuts the limit.
func (l *limiter) crowded(load int, latency time.Duration) bool {
	if time.Since(l.lastSlow) >= latency {
		return false
	}
	l.calls = max(1, min(l.calls, max(load/2, l.calls*4/5)))
	return true
}
