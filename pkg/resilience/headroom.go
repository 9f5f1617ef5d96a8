package resilience

import "time"

// headroomFor is about how long slots stay reserved after the last urgent call.
const headroomFor = 2 * time.Second

// headroom keeps slots free while urgent calls are coming. Going first is not
// enough for them: behind a backlog every slot is taken, and each would wait
// for some call to end.
type headroom struct {
	calls        int // urgent ones, at the gate or in flight
	peak, before int // of calls, in this period and the one before
	since        time.Time
}

func (h *headroom) arrive() {
	h.calls++
	h.peak = max(h.peak, h.calls)
}

func (h *headroom) leave() { h.calls-- }

// age starts a new period when one is due.
func (h *headroom) age() {
	if time.Since(h.since) >= headroomFor {
		h.peak, h.before, h.since = h.calls, h.peak, time.Now()
	}
}

// spare is how many of limit slots other calls must leave free. The backlog
// keeps at least half of them, and a rare urgent call costs it only one.
func (h *headroom) spare(limit int) int {
	peak := max(h.peak, h.before)
	return max(0, min(peak+peak/2, limit/2)-h.calls)
}
