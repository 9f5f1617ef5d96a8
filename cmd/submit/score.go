package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"example.com/reqfuse/internal/backlog"
	"example.com/reqfuse/internal/batch"
	"example.com/reqfuse/internal/report"
	"example.com/reqfuse/internal/score"
	"example.com/reqfuse/pkg/analysis"
	"example.com/reqfuse/pkg/fallback"
	"example.com/reqfuse/pkg/jobs"
)

func (a *app) scoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "score FILE", Short: "Measure a model or the offline rules against a labelled JSONL file",
		Example: "  submit score --local labelled.jsonl\n" +
			"  submit score --local --url http://127.0.0.1:11434/v1 --provider-model qwen3 labelled.jsonl\n" +
			"  submit score --model claude --no-fallback labelled.jsonl",
		Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.score(cmd.Context(), args[0]) },
	}
	a.addJobFlags(cmd)
	a.addOutputFlag(cmd)
	a.addModelFlags(cmd)
	return cmd
}

func (a *app) score(ctx context.Context, path string) error {
	cfg, err := a.loadConfig(true)
	if err != nil {
		return err
	}
	if err := a.checkRun(cfg, path); err != nil {
		return err
	}
	cases, err := readFrom(ctx, a, path, func(_ string, r io.Reader) ([]score.Case, error) { return score.Read(r) })
	if err != nil {
		return err
	}
	if cfg.Offline() {
		cfg.Fallback = []fallback.Tier{fallback.Template} // or a model's cached answers would pass for the rules'
	}
	m := a.manifest(path, backlogOf(path, cases))
	r, err := a.execute(ctx, cfg, func(s *session) (_ *batch.Run, err error) {
		if m.Batch == "" {
			m.Batch, err = a.scoreBatch(ctx, s, path)
		}
		if err != nil {
			return nil, err
		}
		return s.Plan(ctx, m, a.runOptions())
	})
	if err == nil {
		err = writeScores(os.Stdout, cases, r)
	}
	if err != nil {
		return err
	}
	return a.conclude(r)
}

func backlogOf(path string, cases []score.Case) *backlog.Backlog {
	b := &backlog.Backlog{Name: filepath.Base(path), Columns: []string{"text"}}
	for i, c := range cases {
		row := backlog.Row{Line: i + 1, Text: c.Text, Cells: []string{c.Text}}
		if err := (&jobs.Job{Text: c.Text}).Validate(); err != nil {
			row.Text, row.Failed = "", err.Error()
		}
		b.Rows = append(b.Rows, row)
	}
	return b
}

// scoreBatch names a batch after the provider's models too, so that one model's
// stored answers are never scored as another's.
func (a *app) scoreBatch(ctx context.Context, s *session, path string) (string, error) {
	models, err := a.models(ctx, s)
	aliases := []string{a.model}
	for _, m := range models {
		if m.Model == a.model {
			aliases = append(aliases, m.Steps...)
		}
	}
	answering := a.provider.Provider.URL
	for _, m := range models {
		if m.Breaker != nil && slices.Contains(aliases, m.Model) {
			answering += " " + m.Model + "=" + m.Breaker.ProviderModel
		}
	}
	return "score-" + batch.Name(path) + "-" + batch.Digest(8, answering), err
}

// writeScores scores each tier that answered by itself, and then all together
// if they are several or some rows have no answer.
func writeScores(w io.Writer, cases []score.Case, r *report.Report) error {
	type group struct {
		cases []score.Case
		got   []*analysis.Analysis
	}
	var all group
	groups := map[string]group{}
	for i, result := range r.Results {
		all.cases, all.got = append(all.cases, cases[i]), append(all.got, nil)
		if result == nil || result.Analysis == nil {
			continue
		}
		all.got[i] = result.Analysis
		title := "Tier " + string(result.Tier)
		if result.ProviderModel != "" {
			title += ", " + result.ProviderModel
		}
		g := groups[title]
		groups[title] = group{append(g.cases, cases[i]), append(g.got, result.Analysis)}
	}
	titles := slices.Sorted(maps.Keys(groups))
	if len(titles) != 1 || len(groups[titles[0]].cases) < len(cases) {
		titles, groups["All rows"] = append(titles, "All rows"), all
	}
	for _, title := range titles {
		fmt.Fprintln(w, report.Inert(title))
		if err := score.Score(groups[title].cases, groups[title].got).Write(w); err != nil {
			return err
		}
		fmt.Fprintln(w)
	}
	return nil
}
