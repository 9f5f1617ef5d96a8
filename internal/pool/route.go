package pool

import (
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/pkg/analysis"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

// offlineSlots is the room of a route that calls no model.
const offlineSlots = 256

// route is what an alias names: a pipeline, or a model as a pipeline of one step.
type route struct {
	alias string
	// stages run in order, and each reads the work of those before it. The
	// steps of one stage are independent.
	stages   [][]step
	models   []*model
	pipeline bool
	shed     config.Shed
	maxAsks  int
	slots    int // the calls that its narrowest model takes at once

	fresh, upgrades *jobs.Puller
	tend            chan struct{}
	asks            atomic.Int64 // in progress
	// suspects has a place for each queue, held by the one suspect job that may run.
	suspects map[Lane]chan struct{}
}

type step struct {
	name  analysis.Step
	model *model // nil when none is configured
}

// plan builds the models and routes of the configuration.
func (p *Pool) plan() {
	for alias, cfg := range p.cfg.Models {
		p.models[alias] = newModel(alias, cfg)
	}
	for _, alias := range slices.Sorted(maps.Keys(p.models)) {
		m := p.models[alias]
		for _, backup := range m.cfg.Backups {
			m.backups = append(m.backups, p.models[backup])
		}
		p.addRoute(&route{alias: alias, stages: [][]step{{{analysis.StepAnalyse, m}}}, maxAsks: m.cfg.MaxAsks})
	}
	for alias, cfg := range p.cfg.Pipelines {
		stages := [][]step{{{analysis.StepClassify, p.models[cfg.Classify]}, {analysis.StepExtract, p.models[cfg.Extract]}}}
		if cfg.Draft != "" {
			stages = append(stages, []step{{analysis.StepDraft, p.models[cfg.Draft]}})
		}
		p.addRoute(&route{alias: alias, stages: stages, pipeline: true, shed: cfg.Shed, maxAsks: cfg.MaxAsks})
	}
	if p.cfg.Offline() {
		p.addRoute(&route{alias: jobs.Default, stages: [][]step{{{name: analysis.StepAnalyse}}}, slots: offlineSlots, maxAsks: config.DefaultModel().MaxAsks})
	}
}

func (p *Pool) addRoute(r *route) {
	r.tend = make(chan struct{}, 1)
	r.suspects = map[Lane]chan struct{}{Queued: make(chan struct{}, 1), Upgrade: make(chan struct{}, 1)}
	for _, s := range slices.Concat(r.stages...) {
		if m := s.model; m != nil && !slices.Contains(r.models, m) {
			r.models, m.routes = append(r.models, m), append(m.routes, r)
			if r.slots == 0 || m.cfg.Policy.Concurrency < r.slots {
				r.slots = m.cfg.Policy.Concurrency
			}
		}
	}
	p.routes = append(p.routes, r)
}

// stepModels names a pipeline's models; nil for a plain model.
func (r *route) stepModels() (aliases []string) {
	for _, m := range r.models {
		if r.pipeline {
			aliases = append(aliases, m.alias)
		}
	}
	return aliases
}

// room is how many fresh jobs this worker should hold.
func (r *route) room() int {
	room := r.slots
	for _, m := range r.models {
		room = min(room, m.guard.Room())
	}
	return room
}

// upgradeRoom is 0 while there is fresh work, or no sign that a model answers.
func (r *route) upgradeRoom() int {
	proven := false
	for _, m := range r.models {
		proven = m.guard.Proven(r.upgrades.Backlog() > 0) || proven
	}
	if !proven || r.fresh.Backlog() > 0 || r.strained() {
		return 0
	}
	return r.room()
}

// pause is how much longer the queue should stay paused; 0 if it should run.
func (r *route) pause() (longest time.Duration) {
	for _, m := range r.models {
		longest = max(longest, m.guard.Pause())
	}
	return longest
}

// out reports whether the breaker of any of its models is not closed.
func (r *route) out() bool {
	return slices.ContainsFunc(r.models, func(m *model) bool { return m.guard.State() != resilience.Closed })
}

func (r *route) waitingAsks() int { return int(r.asks.Load()) - r.slots }

// strained reports whether the draft step should be put off.
func (r *route) strained() bool {
	return r.shed.Backlog > 0 && r.fresh.Backlog() > uint64(r.shed.Backlog) || r.shed.Asks > 0 && r.waitingAsks() > r.shed.Asks
}

func (r *route) tendNow() {
	select {
	case r.tend <- struct{}{}:
	default:
	}
}
