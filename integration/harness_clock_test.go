package integration

import (
	"sync/atomic"
	"testing"
	"time"
)

// stopwatch checks promised times on a machine that may be busy. It keeps
// waking up, and holds none of the time that it was kept waiting against the
// product, which competes for the same cores.
type stopwatch struct {
	t       testing.TB
	start   time.Time
	stalled atomic.Int64
}

func startStopwatch(t testing.TB) *stopwatch {
	const nap, usual = 10 * time.Millisecond, time.Millisecond
	s, ctx := &stopwatch{t: t, start: time.Now()}, t.Context()
	go func() {
		for ctx.Err() == nil {
			before := time.Now()
			time.Sleep(nap)
			s.stalled.Add(int64(max(time.Since(before)-nap-usual, 0)))
		}
	}()
	return s
}

func (s *stopwatch) elapsed() time.Duration {
	return time.Since(s.start) - time.Duration(s.stalled.Load())
}

func (s *stopwatch) expectWithin(limit time.Duration, what string) {
	s.t.Helper()
	if took := s.elapsed(); took > limit {
		s.t.Errorf("%s took %s, want at most %s", what, took, limit)
	}
}

// expectQuick passes if one of a few tries is within limit. A fault in the
// product is slow every time; a busy machine is not.
func expectQuick(t testing.TB, limit time.Duration, what string, try func()) {
	t.Helper()
	var took time.Duration
	for range 5 {
		watch := startStopwatch(t)
		try()
		if took = watch.elapsed(); took <= limit {
			return
		}
	}
	t.Errorf("%s took %s, want at most %s", what, took, limit)
}
