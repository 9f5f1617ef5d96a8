package resilience

import "time"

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

	answers  int           // since the last change
	raises   int           // since the last throttle in the fleet; from fastAfter on, growth is quick
	alone    time.Duration // the latency of a call with no company
	lastCut  time.Time     // for a named wait
	lastSlow time.Time
}

const (
	fastAfter = 5
	// firstCalls is what any provider is offered before it has answered.
	firstCalls = 16
)

func newLimiter(p *Policy) limiter {
	l := limiter{policy: p, calls: p.Concurrency, raises: fastAfter}
	if p.Adaptive {
		l.calls = l.first()
	}
	return l
}

// first trusts a very high setting a little, since each round of growth takes a whole call.
func (l *limiter) first() int {
	return min(l.policy.Concurrency, max(firstCalls, l.policy.Concurrency/12))
}

// rampUp follows a closing: a small probe can pass where real traffic would not.
func (l *limiter) rampUp() {
	l.calls, l.answers, l.raises = max(1, min(l.calls, l.first()/4)), 0, fastAfter
}

func (l *limiter) answered(load int, latency time.Duration) {
	most := l.policy.Concurrency
	if l.policy.Adaptive {
		if load == 1 {
			l.alone = latency
		}
		// A model that is slow even alone must still get calls in parallel.
		target := min(max(l.policy.Timeout/3, l.alone*3/2), l.policy.Timeout*4/5)
		fits := int(min(float64(load)*float64(target)/float64(max(latency, 1)), float64(most)))
		if latency > target {
			l.calls, l.lastSlow = max(1, min(l.calls, max(fits, l.calls*4/5))), time.Now()
			return
		}
		most = max(l.calls, fits)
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

// crowded reports whether a call that timed out was one of too many: the model
// answered others slowly meanwhile, and the limit is now below the call's load.
func (l *limiter) crowded(load int, latency time.Duration) bool {
	return load > l.calls && time.Since(l.lastSlow) < latency
}
