package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"example.com/reqfuse/internal/backlog"
	"example.com/reqfuse/internal/batch"
	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/internal/report"
	"example.com/reqfuse/pkg/analysis"
	"example.com/reqfuse/pkg/resilience"
)

// preview is --dry-run. It contacts no server, so it knows of no stored answers.
func (a *app) preview(cfg *config.Config, m *batch.Manifest) error {
	w, b := bufio.NewWriter(os.Stdout), m.Backlog
	texts := previewRows(w, b, cmp.Or(widthOf(os.Stdout), 120))
	fmt.Fprintf(w, "\nColumns: %s\n", report.Inert(strings.Join(b.Columns, ", ")))
	for _, note := range b.Notes {
		fmt.Fprintln(w, report.Inert(note))
	}
	tally := (&report.Report{Backlog: b}).Tally()
	fmt.Fprintf(w, "%s: %d to analyse (%d distinct), %d skipped, %d unreadable.\n", count(tally.Rows, "row"), tally.Waiting, len(texts), tally.Skipped, tally.Failed)
	e := estimateOf(cfg, a.model, texts)
	fmt.Fprintf(w, "Estimate: %s, about %d input and %d output tokens, before retries and reasoning.\n", count(e.calls, "call"), e.Input, e.Output)
	switch {
	case a.local && cfg.Offline():
		fmt.Fprintln(w, "Cost: nothing, since no model is configured.")
	case e.cost == 0:
		fmt.Fprintln(w, "Cost: unknown; give --config with the model's price.")
	default:
		fmt.Fprintf(w, "Cost: about %.4f, less the rows that already have a model's answer.\n", e.cost)
	}
	fmt.Fprintln(w, "Nothing was sent.")
	return w.Flush()
}

// previewRows lists the rows, and returns their distinct texts.
func previewRows(w io.Writer, b *backlog.Backlog, width int) map[string]bool {
	texts := map[string]bool{}
	line := func(line, ref, text string) {
		const lineCells, refCells = 7, 14
		cells := report.Fit(line, lineCells) + " " + report.Fit(ref, refCells) + " " + report.Fit(text, width-lineCells-refCells-2)
		fmt.Fprintln(w, strings.TrimRight(cells, " "))
	}
	line("LINE", "ID", "REQUIREMENT")
	for i := range b.Rows {
		row := &b.Rows[i]
		text := row.Text
		switch {
		case row.Skipped != "":
			text = "(skipped: " + row.Skipped + ")"
		case row.Failed != "":
			text = "(unreadable: " + row.Failed + ")"
		default:
			texts[text] = true
		}
		line(strconv.Itoa(row.Line), row.Ref, text)
	}
	return texts
}

type estimate struct {
	resilience.Tokens
	calls int
	cost  float64
}

// step is one call for each text, whose answer is assumed to have so many tokens.
type step struct {
	name   analysis.Step
	model  string
	answer int
}

func estimateOf(cfg *config.Config, alias string, texts map[string]bool) (e estimate) {
	steps := []step{{analysis.StepAnalyse, alias, 200}}
	if p, ok := cfg.Pipelines[alias]; ok {
		steps = []step{{analysis.StepClassify, p.Classify, 50}, {analysis.StepExtract, p.Extract, 150}}
		if p.Draft != "" {
			steps = append(steps, step{analysis.StepDraft, p.Draft, 600})
		}
	}
	for _, s := range steps {
		size := resilience.Tokens{Output: s.answer * len(texts)}
		for text := range texts {
			prompt := analysis.NewPrompt(s.name, text, nil)
			size.Input += analysis.EstimateTokens(prompt.System) + analysis.EstimateTokens(prompt.User)
		}
		e.calls, e.Input, e.Output = e.calls+len(texts), e.Input+size.Input, e.Output+size.Output
		e.cost += cfg.Models[s.model].Policy.Price.Of(size)
	}
	return e
}
