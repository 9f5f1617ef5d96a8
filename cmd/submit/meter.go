package main

import (
	"fmt"
	"strings"
	"time"

	"example.com/reqfuse/internal/batch"
	"example.com/reqfuse/internal/report"
	"example.com/reqfuse/pkg/resilience"
)

// meter shows a run's progress: a bar on a terminal, and everywhere a line
// when the run is held up and when it goes on.
type meter struct {
	screen            *screen
	detach, waitFinal bool
	start, logged     time.Time
	hold              hold
	full, upgrading   bool // already said

	// The pace is measured from the end of the last hold.
	paceFrom time.Time
	paceDone int
}

// logEvery paces the progress lines of a run with no terminal.
const logEvery = 30 * time.Second

func newMeter(s *screen, detach, waitFinal bool) *meter {
	now := time.Now()
	return &meter{screen: s, detach: detach, waitFinal: waitFinal, start: now, logged: now, paceFrom: now}
}

func (m *meter) show(p batch.Progress) {
	h := holdOf(p.Health)
	switch h.kind {
	case m.hold.kind:
	case "":
		m.screen.warn("%s %s", clock(time.Now()), m.hold.over)
	default:
		m.screen.warn("%s %s", clock(time.Now()), strings.TrimSpace(h.what+" "+h.until))
	}
	if m.hold = h; h.kind != "" {
		m.paceFrom, m.paceDone = time.Now(), p.Done
	}
	if p.Full && !m.full {
		m.full = true
		m.screen.note("The queue is full; the rest is sent as room comes.")
	}
	if m.waitFinal && p.Done == p.Total && p.Provisional > 0 && !m.upgrading {
		m.upgrading = true
		m.screen.note("Waiting for the model to replace %s.", count(p.Provisional, "provisional answer"))
	}
	m.screen.status(m.bar(p)+" "+m.counts(p), strings.TrimSpace(h.short+" "+h.until))
	if !m.screen.live && time.Since(m.logged) > logEvery {
		m.logged = time.Now()
		m.screen.note("%s %s", clock(m.logged), m.counts(p))
	}
}

// finished is the jobs that the run no longer waits for.
func (m *meter) finished(p batch.Progress) int {
	switch {
	case m.detach:
		return p.Queued
	case m.waitFinal:
		return p.Done - p.Provisional
	default:
		return p.Done
	}
}

func (m *meter) bar(p batch.Progress) string {
	cells := min(max(widthOf(m.screen.file)/4, 8), 30)
	filled := cells * m.finished(p) / max(p.Total, 1)
	return strings.Repeat("█", filled) + strings.Repeat("░", cells-filled)
}

func (m *meter) counts(p batch.Progress) string {
	parts := []string{fmt.Sprintf("%d/%d", m.finished(p), p.Total)}
	add := func(n int, what string) {
		if n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", what))
		}
	}
	add(p.Degraded-p.Provisional, "degraded")
	add(p.Provisional, "provisional")
	add(p.Failed, "failed")
	if p.Full {
		add(p.Total-p.Queued, "not yet queued")
	}
	parts = append(parts, time.Since(m.start).Round(time.Second).String())
	if done, spent := p.Done-m.paceDone, time.Since(m.paceFrom); done > 0 && p.Done < p.Total && spent > 2*time.Second {
		left := spent / time.Duration(done) * time.Duration(p.Total-p.Done)
		parts = append(parts, "about "+left.Round(time.Second).String()+" left")
	}
	return strings.Join(parts, " · ")
}

// hold is what keeps a run from its answers, in words.
type hold struct {
	kind  string // changes when there is news; empty for no hold
	what  string // the news
	short string // the same, under the bar
	until string
	over  string // said when it ends
}

func holdOf(h batch.Health) hold {
	switch s := h.Breaker; {
	case h.Lost:
		return hold{kind: "lost", what: "Lost the server; reconnecting. Queued jobs and results are kept.", short: "Reconnecting to the server.", over: "Reconnected."}
	case h.Unattended:
		return hold{
			kind: "unattended", what: "No worker is taking these jobs. They stay queued: start `worker`, or check its log.",
			short: "Waiting for a worker.", over: "A worker is taking jobs.",
		}
	case s == nil:
		return hold{}
	case s.State == resilience.Closed:
		return hold{
			kind: "held", what: "Queue paused: the provider of " + h.Model + " asked for a wait.", short: "Paused by the provider.",
			until: "It ends at " + clock(s.HeldUntil) + ".", over: "Queue resumed.",
		}
	default:
		return outage(h.Model, s)
	}
}

func outage(model string, s *resilience.Status) hold {
	h := hold{
		kind: "paused", what: fmt.Sprintf("Queue paused: the breaker of %s is open (%s).", model, cause(s)),
		short: fmt.Sprintf("Paused (%s).", s.Reason), until: nextStep(s), over: "Queue resumed: " + model + " answers again.",
	}
	if s.Draining {
		h.kind, h.short = "draining", fmt.Sprintf("Falling back (%s).", s.Reason)
		h.what = fmt.Sprintf("Falling back: the breaker of %s is open (%s), and max_pause has passed.", model, cause(s))
	}
	return h
}

func cause(s *resilience.Status) string {
	if s.Detail == "" {
		return string(s.Reason)
	}
	return string(s.Reason) + ": " + report.Inert(s.Detail)
}

// nextStep says until when a breaker that is not closed holds its queue.
func nextStep(s *resilience.Status) string {
	next := "Probing now"
	if s.Forced {
		next = "Held until `submit breaker auto`"
	} else if !s.RetryAt.IsZero() {
		next = "Next try at " + clock(s.RetryAt)
	}
	if !s.Draining && !s.DrainAt.IsZero() {
		next += "; fallbacks from " + clock(s.DrainAt)
	}
	return next + "."
}

// clock has the date too for a time that is not near.
func clock(t time.Time) string {
	if time.Since(t).Abs() > 12*time.Hour {
		return t.Local().Format(time.DateTime)
	}
	return t.Local().Format(time.TimeOnly)
}
