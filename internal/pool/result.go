package pool

import (
	"math"
	"slices"
	"time"

	"example.com/reqfuse/pkg/analysis"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

// blank is a failure with no reason yet.
func (t *task) blank() *jobs.Result {
	return &jobs.Result{
		ID: t.job.ID, Batch: t.job.Batch, Meta: t.job.Meta, Status: jobs.StatusFailed, Tier: jobs.TierNone,
		DurationMS: time.Since(t.start).Milliseconds(),
	}
}

// result labels an analysis by its weakest step.
func (t *task) result(whole *analysis.Analysis, answers []stepAnswer) *jobs.Result {
	r, worst := t.blank(), &answers[0]
	for i := range answers {
		a := &answers[i]
		if slices.Index(jobs.Tiers, a.tier) > slices.Index(jobs.Tiers, worst.tier) {
			worst = a
		}
		r.Attempts += a.outcome.Attempts
		r.WaitedMS = max(r.WaitedMS, a.outcome.Waited.Milliseconds())
		r.Usage.Add(a.usage)
		// A job too dear for what is left of the day opens no breaker, so its upgrade would not wait.
		tooDear := a.reason == jobs.ReasonBudget && a.outcome.State == resilience.Closed
		r.Provisional = r.Provisional || improvable(a.tier, a.reason) && !tooDear && (t.lane == Queued || t.followed)
		if t.route.pipeline {
			r.Steps = append(r.Steps, jobs.StepResult{Step: a.step, Tier: a.tier, Model: a.Model, ProviderModel: a.ProviderModel, Reason: a.reason})
		}
	}
	r.Tier, r.Reason, r.Breaker = worst.tier, worst.reason, string(worst.outcome.State)
	r.Model, r.ProviderModel = worst.Model, worst.ProviderModel
	switch r.Tier {
	case jobs.TierModel:
		r.Status, r.Analysis = jobs.StatusOK, whole
		return r
	case jobs.TierNone:
		r.Provisional = false
	default:
		r.Status, r.Analysis = jobs.StatusDegraded, whole
	}
	t.explain(r, worst.outcome.Detail, worst.outcome.RetryAfter)
	return r
}

// explain completes a result that is not ok.
func (t *task) explain(r *jobs.Result, detail string, retryAfter time.Duration) {
	if r.Status == jobs.StatusFailed && r.Reason.Passing() {
		r.RetryAfterS = max(1, int(math.Ceil(retryAfter.Seconds())))
	}
	t.detail = detail
	r.Message = message(analysis.DetectLang(t.job.Text), r, detail)
	if r.Reason != jobs.ReasonBadJob && r.Reason != jobs.ReasonIDConflict {
		// The result already has the id, batch and meta.
		job := t.job
		job.ID, job.Batch, job.Meta, job.Redo, job.Force, job.Seen = "", "", nil, false, false, 0
		if job.Reply == t.inbox {
			job.Reply = ""
		}
		r.Job = &jobs.Rerun{Model: t.route.alias, Job: job}
	}
}

func (t *task) failure(reason jobs.Reason, detail string, retryAfter time.Duration) *jobs.Result {
	r := t.blank()
	r.Reason = reason
	t.explain(r, detail, retryAfter)
	return r
}

func (t *task) refusal() *jobs.Result { return t.failure(jobs.ReasonBadJob, t.bad.Error(), 0) }

// abandoned is the explicit end of a job that harms its worker. It may be submitted again.
func (t *task) abandoned(prev *jobs.Stored, why string) *jobs.Result {
	return t.ended(prev, t.failure(jobs.ReasonRetriesExhausted, why, time.Minute))
}

// ended is the result of a job that was stopped from running. An analysis that
// it already had is not taken away, but no longer promises a better one.
func (t *task) ended(prev *jobs.Stored, failure *jobs.Result) *jobs.Result {
	if prev == nil || prev.Analysis == nil || prev.Status != jobs.StatusOK && !t.job.AllowsFallback() {
		return failure
	}
	r := new(prev.Result)
	r.Provisional, r.Attempts, r.Usage, r.Meta = false, 0, jobs.Usage{}, t.job.Meta
	if r.Status != jobs.StatusOK {
		r.Reason = failure.Reason
		t.explain(r, t.detail, 0)
	}
	return r
}

// unpromise makes a provisional result final.
func (t *task) unpromise(r *jobs.Result) {
	if r.Provisional {
		r.Provisional = false
		t.explain(r, t.detail, 0)
	}
}

// unstored prepares a result that is sent and not kept.
func (t *task) unstored(r *jobs.Result) *jobs.Stored {
	s := &jobs.Stored{Result: *r}
	s.Revision = 0
	t.unpromise(&s.Result)
	_ = s.Encode() // its only raw part is meta, which Decode has checked
	return s
}
