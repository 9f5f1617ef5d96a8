package metrics

import (
	"time"

	"example.com/reqfuse/pkg/jobs"
)

// A worker remembers its results of the last Slots periods of Step each.
const (
	Step  = 2 * time.Second
	Slots = 150
)

const (
	// KeptNotes is how many of its troubled jobs a worker remembers.
	KeptNotes = 20
	// longWaitMS is the wait for a breaker or a limit that makes a good result worth a note.
	longWaitMS = 1000
	tierCount  = 5
)

// Slot is the results of one period.
type Slot struct {
	// Number counts periods from the Unix epoch.
	Number int64 `json:"number"`
	// Tiers follows jobs.Tiers.
	Tiers    [tierCount]uint64 `json:"tiers"`
	Duration Histogram         `json:"duration"`
	Cost     float64           `json:"cost"`
}

// SlotAt is the number of the period that holds t.
func SlotAt(t time.Time) int64 { return t.UnixNano() / int64(Step) }

// Add adds the results of other to s.
func (s *Slot) Add(other *Slot) {
	for i, n := range other.Tiers {
		s.Tiers[i] += n
	}
	s.Duration.Add(&other.Duration)
	s.Cost += other.Cost
}

// Note points to a job that waited, degraded or failed. It has none of the job's text.
type Note struct {
	Time     time.Time   `json:"time"`
	Model    string      `json:"model"`
	Batch    string      `json:"batch"`
	ID       string      `json:"id"`
	Tier     jobs.Tier   `json:"tier"`
	Reason   jobs.Reason `json:"reason,omitempty"`
	WaitedMS int64       `json:"waited_ms"`
}

// history is two rings. Results themselves move them on, so an idle worker runs no timer.
type history struct {
	slots    [Slots]Slot
	notes    [KeptNotes]Note
	noted    int
	answered uint64
}

func (h *history) add(now time.Time, tier int, took time.Duration, cost float64) {
	number := SlotAt(now)
	s := &h.slots[number%Slots]
	if s.Number != number {
		*s = Slot{Number: number}
	}
	s.Tiers[tier]++
	s.Duration.observe(took)
	s.Cost += cost
	h.answered++
}

func (h *history) note(now time.Time, alias string, r *jobs.Result) {
	if r.Revision == 0 {
		return // not stored, so there is nothing to look up
	}
	h.notes[h.noted%KeptNotes] = Note{now, alias, r.Batch, r.ID, r.Tier, r.Reason, r.WaitedMS}
	h.noted++
}

// Recent is what a worker has lately done.
type Recent struct {
	// Answered counts its results since it started.
	Answered uint64 `json:"answered"`
	// Slots holds the periods that had a result, and Notes the troubled jobs, in no order.
	Slots []Slot `json:"slots"`
	Notes []Note `json:"notes"`
}

// Recent copies the meter's history.
func (m *Meter) Recent() Recent {
	oldest := SlotAt(time.Now()) - Slots
	m.mu.Lock()
	defer m.mu.Unlock()
	h := &m.history
	recent := Recent{Answered: h.answered, Notes: append([]Note(nil), h.notes[:min(h.noted, KeptNotes)]...)}
	for i := range h.slots {
		if h.slots[i].Number > oldest {
			recent.Slots = append(recent.Slots, h.slots[i])
		}
	}
	return recent
}
