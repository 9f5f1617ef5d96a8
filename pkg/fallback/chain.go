// Package fallback finds the best remaining answer when the requested model
// gives none: an earlier answer, another model, or the offline rules.
package fallback

import (
	"context"
	"time"

	"example.com/reqfuse/pkg/analysis"
)

// Tier is one source of substitutes.
type Tier string

// The tiers. None means that no tier had an answer.
const (
	Cached   Tier = "cache"
	Backup   Tier = "backup"
	Template Tier = "template"
	None     Tier = "none"
)

// Tiers lists the tiers that can answer, best first.
var Tiers = []Tier{Cached, Backup, Template}

// Answer is one step of an analysis and its author, who is absent for Template.
type Answer struct {
	Model         string             `json:"model"`
	ProviderModel string             `json:"provider_model"`
	Analysis      *analysis.Analysis `json:"analysis"`
}

// Request is one step of an analysis that needs a substitute.
type Request struct {
	Step analysis.Step
	Text string
	// SoFar is the work of the earlier steps.
	SoFar *analysis.Analysis
	// Backups each ask one other model, and report whether it answered.
	Backups []func(ctx context.Context) (Answer, bool)
}

// Chain tries its tiers in order.
type Chain struct {
	Tiers []Tier
	Cache *Cache
	Rules *analysis.Analyser
	// Trace, if set, is called before each tier, and its result after it.
	Trace func(ctx context.Context, tier Tier) (_ context.Context, end func(answered bool))
}

// Answer returns the first tier's answer. A done ctx skips the backups, while
// the cache and the rules still answer: a passed deadline is when they are needed.
func (c *Chain) Answer(ctx context.Context, req Request) (Answer, Tier) {
	for _, tier := range c.Tiers {
		if answer, ok := c.try(ctx, tier, req); ok {
			return answer, tier
		}
	}
	return Answer{}, None
}

func (c *Chain) try(ctx context.Context, tier Tier, req Request) (answer Answer, ok bool) {
	if c.Trace != nil {
		var end func(bool)
		ctx, end = c.Trace(ctx, tier)
		defer func() { end(ok) }()
	}
	switch tier {
	case Cached:
		return c.cached(ctx, req)
	case Backup:
		for i := 0; i < len(req.Backups) && !ok && ctx.Err() == nil; i++ {
			answer, ok = req.Backups[i](ctx)
		}
		return answer, ok
	default:
		return Answer{Analysis: c.Offline(req)}, tier == Template
	}
}

// Overtime is the most that Answer waits for the cache beyond its context's deadline.
const Overtime = 20 * time.Millisecond

func (c *Chain) cached(ctx context.Context, req Request) (Answer, bool) {
	wait := 2 * time.Second
	if deadline, ok := ctx.Deadline(); ok {
		wait = min(wait, max(time.Until(deadline)/2, Overtime))
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), wait)
	defer cancel()
	return c.Cache.Get(ctx, req.Step, req.Text)
}

// Offline is the template tier's answer.
func (c *Chain) Offline(req Request) *analysis.Analysis {
	if req.Step != analysis.StepDraft {
		return new(c.Rules.Offline(req.Text))
	}
	draft := *req.SoFar
	if c.Rules.Finish(req.Text, &draft); draft.Outline == "" {
		draft.Outline = analysis.BatchOutline("", []analysis.Item{{Ref: "1", Text: req.Text, Analysis: &draft}})
	}
	return &draft
}
