package fleet

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/reqfuse/internal/metrics"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

// goneAfter is the silence after which a worker counts as gone.
const goneAfter = 4 * time.Second

// View is the whole fleet at one moment.
type View struct {
	// Now is the clock of the worker that made the view.
	Now time.Time `json:"now"`
	// Self is that worker's id.
	Self     string          `json:"self"`
	Workers  []Worker        `json:"workers"`
	Breakers []Breaker       `json:"breakers"`
	Queues   []metrics.Queue `json:"queues"`
	// StepS is the seconds that each of Periods covers.
	StepS float64 `json:"step_s"`
	// Periods are the last five minutes, oldest first, up to the last whole period.
	Periods []Period `json:"periods"`
	// Total adds up those five minutes and the period that has begun.
	Total Period `json:"total"`
	// Notes are the latest jobs that waited, degraded or failed, newest first.
	Notes []metrics.Note `json:"notes"`
}

// Period is the fleet's results over some time.
type Period struct {
	// Tiers counts them by what answered. A tier with none is left out.
	Tiers map[jobs.Tier]uint64 `json:"tiers,omitempty"`
	// P50 is the median seconds from taking a job to its answer, estimated from buckets.
	P50 float64 `json:"p50_s,omitempty"`
	// P95 is the same for the 95th percentile.
	P95  float64 `json:"p95_s,omitempty"`
	Cost float64 `json:"cost,omitempty"`
}

// Breaker is a model's breaker.
type Breaker struct {
	// Model is the alias.
	Model string `json:"model"`
	resilience.Status
	// Lessons says for people what the breaker has learned.
	Lessons []string `json:"lessons,omitempty"`
}

// NewBreaker names a status.
func NewBreaker(model string, status resilience.Status) Breaker {
	return Breaker{model, status, status.Learned.Lines()}
}

// Breakers reads the breaker of every model, in the order of their aliases.
func Breakers(ctx context.Context, client *jobs.Client) ([]Breaker, error) {
	stream, err := client.JetStream().Stream(ctx, jobs.JobStream)
	if err != nil {
		return nil, err
	}
	breakers := []Breaker{}
	for _, subject := range slices.Sorted(slices.Values(stream.CachedInfo().Config.Subjects)) {
		alias, _ := strings.CutPrefix(subject, jobs.JobPrefix)
		if !jobs.ValidAlias(alias) {
			continue
		}
		status, err := resilience.ReadStatus(ctx, resilience.NATS{JS: client.JetStream()}, alias)
		if errors.Is(err, resilience.ErrNoBreaker) {
			continue // a pipeline, or the offline rules
		} else if err != nil {
			return nil, err
		}
		breakers = append(breakers, NewBreaker(alias, status))
	}
	return breakers, nil
}

// View surveys the workers and reads the breakers and queues. It reads no result.
func (m *Member) View(ctx context.Context) (*View, error) {
	v := &View{Self: m.self.ID, StepS: metrics.Step.Seconds()}
	var reports []*report
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) { reports, err = m.survey(ctx); return err })
	group.Go(func() (err error) { v.Breakers, err = Breakers(ctx, m.client); return err })
	group.Go(func() (err error) { v.Queues, err = metrics.ReadQueues(ctx, m.client); return err })
	if err := group.Wait(); err != nil {
		return nil, err
	}
	v.merge(time.Now(), reports)
	return v, nil
}

// merge adds up the reports, each moved from its worker's clock to this one's.
func (v *View) merge(now time.Time, reports []*report) {
	v.Now, v.Workers, v.Notes = now.UTC(), []Worker{}, []metrics.Note{}
	var slots [metrics.Slots]metrics.Slot
	var total metrics.Slot
	// The period that was still going on when the survey began is not whole in any report.
	first := metrics.SlotAt(now.Add(-2*surveyTime)) - metrics.Slots + 1
	for _, r := range reports {
		behind := r.heard.Sub(r.Sent).Round(metrics.Step)
		for i := range r.Recent.Slots {
			s := &r.Recent.Slots[i]
			if place := s.Number + int64(behind/metrics.Step) - first; place >= 0 {
				slots[min(place, metrics.Slots-1)].Add(s)
				total.Add(s)
			}
		}
		for _, note := range r.Recent.Notes {
			note.Time = note.Time.Add(behind).UTC()
			v.Notes = append(v.Notes, note)
		}
		worker := r.Worker
		if worker.Started = worker.Started.Add(behind); now.Sub(r.heard) > goneAfter {
			worker.State, worker.Loads = Gone, nil
		}
		v.Workers = append(v.Workers, worker)
	}
	for i := range metrics.Slots - 1 {
		v.Periods = append(v.Periods, period(&slots[i]))
	}
	v.Total = period(&total)
	slices.SortFunc(v.Workers, func(a, b Worker) int { return cmp.Or(a.Started.Compare(b.Started), cmp.Compare(a.ID, b.ID)) })
	slices.SortFunc(v.Notes, func(a, b metrics.Note) int { return b.Time.Compare(a.Time) })
	v.Notes = v.Notes[:min(len(v.Notes), metrics.KeptNotes)]
}

func period(s *metrics.Slot) Period {
	p := Period{Tiers: map[jobs.Tier]uint64{}, P50: s.Duration.Quantile(.5), P95: s.Duration.Quantile(.95), Cost: s.Cost}
	for i, n := range s.Tiers {
		if n > 0 {
			p.Tiers[jobs.Tiers[i]] = n
		}
	}
	return p
}
