package pool

import (
	"github.com/rs/zerolog"
	"go.opentelemetry.io/otel/trace"

	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

// record reports a new result to the observer, the trace and the log. The log
// has a line for a job that retried or degraded, and never its text.
func (p *Pool) record(t *task, r *jobs.Result, span trace.Span) {
	if p.Observer != nil {
		p.Observer.Answered(t.route.alias, t.lane, r)
	}
	describeJob(span, r)
	level, what := zerolog.DebugLevel, "job answered"
	switch {
	case r.Status == jobs.StatusFailed:
		level, what = zerolog.WarnLevel, "job failed"
	case r.Status == jobs.StatusDegraded:
		level, what = zerolog.InfoLevel, "job degraded"
	case r.Attempts > max(1, len(r.Steps)):
		level, what = zerolog.InfoLevel, "job answered after retries"
	}
	p.Log.WithLevel(level).Str("model", t.route.alias).Str("lane", string(t.lane)).Str("batch", r.Batch).Str("id", r.ID).
		Str("status", string(r.Status)).Str("tier", string(r.Tier)).Str("reason", string(r.Reason)).Str("detail", t.detail).
		Int("attempts", r.Attempts).Int64("duration_ms", r.DurationMS).Str("breaker", r.Breaker).Msg(what)
}

func logBreaker(log *zerolog.Logger, from, to resilience.Status) {
	level, what := zerolog.InfoLevel, "breaker "+string(to.State)
	switch {
	case from.State == "" && to.State == resilience.Closed:
		level = zerolog.DebugLevel
	case from.Epoch == to.Epoch:
		level, what = zerolog.WarnLevel, "the outage has lasted max_pause; the queue drains through the fallback tiers"
	case to.State == resilience.Open:
		level = zerolog.WarnLevel
	}
	event := log.WithLevel(level).Str("from", string(from.State)).Str("state", string(to.State)).
		Str("reason", string(to.Reason)).Str("detail", to.Detail).Int("opens", to.Opens)
	if !to.RetryAt.IsZero() {
		event.Time("retry_at", to.RetryAt)
	}
	event.Msg(what)
}

func (p *Pool) logFull(err error) {
	p.Log.Error().Err(err).Str("stream", jobs.ResultStream).
		Msg("the result store is full: model calls are stopped and jobs stay queued; raise the stream's limit or purge old batches")
}
