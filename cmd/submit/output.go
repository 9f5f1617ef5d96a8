package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"example.com/reqfuse/internal/report"
	"example.com/reqfuse/pkg/jobs"
)

// checkOutputs finds a path's faults before anything is paid for.
func (a *app) checkOutputs(input string) error {
	redirected, _ := os.Stdin.Stat() // nil if there is none, and then nothing is the same file
	for _, out := range a.outputs {
		if out == "-" {
			continue
		}
		if info, err := os.Stat(out); err == nil && input == "-" && os.SameFile(info, redirected) {
			input = out
		}
		if err := report.CheckPath(out, input); err != nil {
			return usage(err)
		}
	}
	return nil
}

// conclude writes the results and the closing count, and settles the exit code.
func (a *app) conclude(r *report.Report) error {
	err := a.write(r)
	tally := r.Tally()
	say := a.screen.note
	if tally.Failed > 0 || tally.Waiting > 0 {
		say = a.screen.warn
	}
	say("%s", tally)
	if len(a.outputs) > 0 || tally.Rows > 1 { // else the table has shown the message
		explain(r, say)
	}
	a.advise(r.Batch, tally)
	if err == nil && tally.Failed > 0 {
		return errRowsFailed
	}
	return err
}

func (a *app) write(r *report.Report) error {
	if len(a.outputs) == 0 && a.cmd.Name() != "score" {
		return r.Table(os.Stdout, widthOf(os.Stdout))
	}
	var errs []error
	for _, out := range a.outputs {
		if out == "-" {
			errs = append(errs, r.Write(os.Stdout, "jsonl"))
		} else if err := r.WriteFile(out); err != nil {
			errs = append(errs, err)
			a.screen.warn("The results are kept: %s", a.about("results", r.Batch, "-o", out))
		} else {
			a.screen.note("Wrote %s", out)
		}
	}
	return errors.Join(errs...)
}

// explain gives one message for each reason, since a count does not name the
// provider's error, and the first rows that could not be read.
func explain(r *report.Report, say func(string, ...any)) {
	const mostRows = 3
	seen, unread := map[jobs.Reason]bool{jobs.ReasonNoModel: true}, 0
	for i, result := range r.Results {
		switch row := &r.Backlog.Rows[i]; {
		case row.Failed != "" && unread < mostRows:
			unread++
			say("  #%d: %s", row.Line, report.Inert(row.Failed))
		case result != nil && result.Reason != "" && !seen[result.Reason]:
			seen[result.Reason] = true
			say("  %s: %s", result.Reason, report.Inert(result.Message))
		}
	}
}

// advise says what would improve the results.
func (a *app) advise(name string, t report.Tally) {
	switch {
	case t.ByReason[jobs.ReasonNoModel] == 0:
	case a.local:
		a.screen.note("No model is configured, so no model was asked. For one, add --url and --provider-model, or --config.")
	default:
		a.screen.note("The worker has no model, so no model was asked. Start it with --config.")
	}
	switch {
	case t.Provisional > 0 && a.local:
		a.screen.warn("With --local nothing replaces provisional answers after the command ends: run it again, or add --wait-final.")
	case t.Provisional > 0:
		a.screen.note("The workers replace provisional answers once the model is back; --wait-final waits for that. Later: %s", a.about("results", name))
	}
	switch readOnly := a.cmd.Name() == "results"; {
	case readOnly && a.local && t.Waiting > 0:
		a.screen.note("To finish the batch, submit its file again.")
	case t.Failed > t.ByReason[jobs.ReasonBadJob] && !readOnly:
		a.screen.note("To try the failed rows again: %s", a.retrying(name))
	}
}

// spareInput refuses to write over the file that a stored batch came from,
// which is known here only by its name.
func (a *app) spareInput(ctx context.Context, s *session, name string) error {
	info, err := s.Info(ctx, name)
	if info == nil {
		return err
	}
	for _, out := range a.outputs {
		if _, err := os.Stat(out); err == nil && filepath.Base(out) == info.Source {
			return usagef("cannot write %s: batch %s was read from a file of that name; choose another", out, name)
		}
	}
	return a.checkOutputs(info.Source)
}
