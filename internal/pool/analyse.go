package pool

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/reqfuse/pkg/analysis"
	"example.com/reqfuse/pkg/fallback"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

// stepAnswer is what became of one step.
type stepAnswer struct {
	fallback.Answer
	step    analysis.Step
	tier    jobs.Tier
	reason  jobs.Reason
	outcome resilience.Outcome // of the step's own model
	usage   jobs.Usage
	kept    bool // from the previous revision
}

// analyse runs the route's steps. It returns nil if ctx ended a wait before
// anything was paid for.
func (p *Pool) analyse(ctx context.Context, t *task, prev *jobs.Stored) *jobs.Result {
	whole := new(analysis.Analysis)
	var answers []stepAnswer
	for i, stage := range t.route.stages {
		// Each stage depends on all before it, so it is kept only if they all were.
		if t.job.Force || slices.ContainsFunc(answers, func(a stepAnswer) bool { return !a.kept }) {
			prev = nil
		}
		first := len(answers)
		answers = append(answers, make([]stepAnswer, len(stage))...)
		p.runStage(ctx, t, i, whole, prev, answers[first:])
		for j := range answers[first:] {
			a := &answers[first+j]
			if a.reason == jobs.ReasonCancelled && !p.putOff(ctx, t, a, answers, whole) {
				return nil
			}
			if a.Analysis != nil {
				whole.Take(a.step, a.Analysis)
			}
		}
		if slices.ContainsFunc(answers, func(a stepAnswer) bool { return a.tier == jobs.TierNone }) {
			break
		}
	}
	p.chain.Rules.Finish(t.job.Text, whole)
	return t.result(whole, answers)
}

// putOff lets the rules stand in for a step that a stopping pool cut short, if
// that saves another step's paid answer. The upgrade makes it good.
func (p *Pool) putOff(ctx context.Context, t *task, a *stepAnswer, all []stepAnswer, soFar *analysis.Analysis) bool {
	paid := slices.ContainsFunc(all, func(a stepAnswer) bool { return a.tier == jobs.TierModel })
	if !paid || t.lane != Queued || !p.mayTemplate(t) || errors.Is(context.Cause(ctx), errCancelled) {
		return false
	}
	a.Analysis = p.chain.Offline(fallback.Request{Step: a.step, Text: t.job.Text, SoFar: soFar})
	a.tier, a.reason = jobs.TierTemplate, jobs.ReasonOverloaded
	return true
}

func (p *Pool) mayTemplate(t *task) bool {
	return t.job.AllowsFallback() && slices.Contains(p.chain.Tiers, fallback.Template)
}

// runStage fills answers, one for each step of stage i, side by side.
func (p *Pool) runStage(ctx context.Context, t *task, i int, soFar *analysis.Analysis, prev *jobs.Stored, answers []stepAnswer) {
	if t.lane == Ask {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Until(t.answerBy)/time.Duration(len(t.route.stages)-i))
		defer cancel()
	}
	stage := t.route.stages[i]
	run := func(j int) {
		if answers[j].step = stage[j].name; !answers[j].keep(t, prev) {
			p.runStep(ctx, t, stage[j], soFar, &answers[j])
		}
	}
	var others errgroup.Group
	for j := 1; j < len(stage); j++ {
		others.Go(func() error { return caught(func() { run(j) }) })
	}
	run(0)
	if err := others.Wait(); err != nil {
		panic(err) // on the job's own goroutine, where it is recovered
	}
}

func caught(f func()) (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("a step panicked")
		}
	}()
	f()
	return nil
}

// keep takes the step from the previous revision, unless this run could
// better it: an upgrade redoes what rules stood in for, and a redo any substitute.
func (a *stepAnswer) keep(t *task, prev *jobs.Stored) bool {
	if prev == nil || prev.Analysis == nil {
		return false
	}
	for _, s := range prev.Steps {
		if s.Step == a.step && (s.Tier == jobs.TierModel || t.lane == Upgrade && !improvable(s.Tier, s.Reason)) {
			a.Answer = fallback.Answer{Model: s.Model, ProviderModel: s.ProviderModel, Analysis: prev.Analysis}
			a.tier, a.reason, a.kept = s.Tier, s.Reason, true
		}
	}
	return a.kept
}

func improvable(tier jobs.Tier, reason jobs.Reason) bool {
	return tier == jobs.TierTemplate && reason.Passing()
}

// runStep fills a with the guarded call's answer, or with a substitute.
func (p *Pool) runStep(ctx context.Context, t *task, s step, soFar *analysis.Analysis, a *stepAnswer) {
	switch shed := s.name == analysis.StepDraft && t.lane != Upgrade && p.mayTemplate(t) && t.route.strained(); {
	case s.model == nil:
		a.reason = jobs.ReasonNoModel
	case t.overloaded || shed:
		a.reason, a.outcome.State, a.outcome.RetryAfter = jobs.ReasonOverloaded, s.model.guard.State(), time.Second
	default:
		ownCtx, cancel := p.ownShare(ctx, t, s.model)
		a.Answer, a.outcome = p.call(ownCtx, t, s.model, s.name, soFar, true)
		cancel()
		a.reason, a.usage = jobs.Reason(a.outcome.Stop), usageOf(a.outcome)
	}
	if a.reason == "" {
		a.tier = jobs.TierModel
	} else {
		p.substitute(ctx, t, s, soFar, a)
	}
}

// substitute takes a step that its own model did not answer through the tiers.
func (p *Pool) substitute(ctx context.Context, t *task, s step, soFar *analysis.Analysis, a *stepAnswer) {
	a.Answer, a.tier = fallback.Answer{}, jobs.TierNone
	req := fallback.Request{Step: s.name, Text: t.job.Text, SoFar: soFar}
	switch {
	case a.reason == jobs.ReasonNoModel && p.mayTemplate(t):
		a.tier, a.Analysis = jobs.TierTemplate, p.chain.Offline(req)
		return
	case a.reason == jobs.ReasonNoModel, a.reason == jobs.ReasonCancelled, !t.job.AllowsFallback():
		return
	case a.outcome.Stop != "": // not for load that this worker sheds, which a backup would only move
		req.Backups = p.backups(t, s, soFar, &a.usage)
	}
	answer, tier := p.chain.Answer(ctx, req)
	if ctx.Err() != nil && t.lane != Ask && tier != fallback.Backup && len(req.Backups) > 0 {
		a.reason = jobs.ReasonCancelled // a backup might have answered
		return
	}
	a.Answer, a.tier = answer, jobs.Tier(tier)
}

// ownShare leaves the last third of an ask's time to the backups, if there are any.
func (p *Pool) ownShare(ctx context.Context, t *task, m *model) (context.Context, context.CancelFunc) {
	deadline, limited := ctx.Deadline()
	if !limited || len(m.backups) == 0 || !t.job.AllowsFallback() || !slices.Contains(p.chain.Tiers, fallback.Backup) {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, time.Until(deadline)*2/3)
}

func (p *Pool) backups(t *task, s step, soFar *analysis.Analysis, usage *jobs.Usage) (all []func(context.Context) (fallback.Answer, bool)) {
	for _, m := range s.model.backups {
		all = append(all, func(ctx context.Context) (fallback.Answer, bool) {
			answer, outcome := p.call(ctx, t, m, s.name, soFar, false)
			usage.Add(usageOf(outcome))
			return answer, outcome.Stop == ""
		})
	}
	return all
}

func usageOf(o resilience.Outcome) jobs.Usage {
	return jobs.Usage{InputTokens: o.Tokens.Input, OutputTokens: o.Tokens.Output, Cost: o.Cost}
}
