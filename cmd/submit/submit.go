package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/reqfuse/internal/backlog"
	"example.com/reqfuse/internal/batch"
	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/internal/report"
	"example.com/reqfuse/pkg/jobs"
)

func (a *app) submit(ctx context.Context, args []string) error {
	path, err := a.inputPath(args)
	if err != nil {
		return err
	}
	cfg, err := a.loadConfig(!a.dryRun)
	if err != nil {
		return err
	}
	if err := a.checkRun(cfg, path); err != nil {
		return err
	}
	m, err := a.readInput(ctx, path)
	if err != nil {
		return err
	}
	if a.dryRun {
		return a.preview(cfg, m)
	}
	for _, note := range m.Backlog.Notes {
		a.screen.note("%s: %s", m.Backlog.Name, note)
	}
	if !slices.ContainsFunc(m.Backlog.Rows, func(r backlog.Row) bool { return r.Skipped == "" }) {
		return usagef("%s: every row was skipped; --dry-run shows why", m.Backlog.Name)
	}
	r, err := a.execute(ctx, cfg, func(s *session) (*batch.Run, error) { return s.Plan(ctx, m, a.runOptions()) })
	if r == nil {
		return err
	}
	return a.conclude(r)
}

func (a *app) runOptions() batch.Options {
	return batch.Options{RedoAll: a.redoAll, WaitFinal: a.waitFinal}
}

// checkRun finds the mistakes that need no input to be read.
func (a *app) checkRun(cfg *config.Config, input string) error {
	return errors.Join(a.checkModel(cfg), a.checkOutputs(input))
}

// checkModel refuses an alias that a local worker would not serve. A server is asked instead.
func (a *app) checkModel(cfg *config.Config) error {
	known := slices.Concat(slices.Sorted(maps.Keys(cfg.Models)), slices.Sorted(maps.Keys(cfg.Pipelines)))
	switch {
	case !a.local, slices.Contains(known, a.model):
		return nil
	case !cfg.Offline():
		return usagef("%s has no model %q; give --model with one of %s", a.config, a.model, strings.Join(known, ", "))
	case a.model != jobs.Default:
		return usagef("there is no model %q; give --config, or --url and --provider-model", a.model)
	}
	return nil
}

// execute plans a run and sees it through. It returns no report after an
// error, or with --detach.
func (a *app) execute(ctx context.Context, cfg *config.Config, plan func(*session) (*batch.Run, error)) (*report.Report, error) {
	s, err := a.open(ctx, cfg, true)
	if err != nil {
		return nil, err
	}
	defer s.close()
	run, err := plan(s)
	if err != nil {
		return nil, err
	}
	a.announce(run)
	var r *report.Report
	meter := newMeter(a.screen, a.detach, a.waitFinal)
	if a.detach {
		err = run.Enqueue(ctx, meter.show)
	} else {
		r, err = run.Wait(ctx, meter.show)
	}
	a.screen.status("")
	switch {
	case err != nil && ctx.Err() != nil:
		a.interrupted(run)
		return nil, errResumable
	case err != nil:
		return nil, fmt.Errorf("%w\nTo go on: %s", err, a.resuming(run.Batch))
	case a.detach:
		a.detached(ctx, s, run)
	}
	return r, nil
}

// announce says what a run reuses and what it sends.
func (a *app) announce(run *batch.Run) {
	if old := run.Replaced; old != nil {
		a.screen.warn("Batch %s listed %s from %s, and now lists this input. Submitting that again brings its answers back.",
			run.Batch, count(old.Jobs, "job"), old.Source)
	}
	var reused []string
	say, asked := a.screen.note, a.provider.Provider.Model
	for _, model := range slices.Sorted(maps.Keys(run.Reused)) {
		if asked != "" && model != asked {
			say = a.screen.warn
		}
		reused = append(reused, count(run.Reused[model], "answer")+" from "+model)
	}
	if len(reused) == 0 || a.cmd.Name() == "retry" {
		a.screen.note("Batch %s: %s to analyse.", run.Batch, count(run.Sent, "requirement"))
		return
	}
	say("Batch %s: reused %s; %d to analyse. --redo-all asks again.", run.Batch, strings.Join(reused, " and "), run.Sent)
}

func (a *app) interrupted(run *batch.Run) {
	if a.local {
		a.screen.warn("Interrupted. Calls in flight finish and every answer is kept; a second Ctrl-C abandons those calls.")
	} else {
		a.screen.warn("Interrupted. The workers go on with the queued jobs. To stop them: %s", a.about("cancel", run.Batch))
	}
	a.screen.warn("To resume: %s", a.resuming(run.Batch))
}

func (a *app) detached(ctx context.Context, s *session, run *batch.Run) {
	fmt.Println(run.Batch)
	if run.Sent > 0 && s.NoWorkers(ctx) {
		a.screen.warn("No worker is running; the jobs wait for one.")
	}
	a.screen.note("Progress: %s\nResults:  %s", a.about("status", run.Batch), a.about("results", run.Batch))
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
