package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"example.com/reqfuse/internal/backlog"
	"example.com/reqfuse/pkg/analysis"
	"example.com/reqfuse/pkg/jobs"
)

const hostile = "</script><img src=x onerror=alert(1)> [a](javascript:alert(1)) \x1b[2J\u009b\u202e{}"

func answer(tier jobs.Tier, a analysis.Analysis) *jobs.Result {
	res := &jobs.Result{ID: "x", Batch: "b", Revision: 1, Status: jobs.StatusOK, Tier: tier, Analysis: &a}
	if tier != jobs.TierModel {
		res.Status, res.Reason, res.Message = jobs.StatusDegraded, jobs.ReasonBreakerOpen, "The model is down."
		res.Provisional, res.Job = true, &jobs.Rerun{Model: "default"}
	}
	return res
}

// add appends a row to a report whose columns are id and text.
func (r *Report) add(row backlog.Row, res *jobs.Result) *Report {
	if r.Backlog == nil {
		r.Batch, r.Backlog = "b", &backlog.Backlog{Name: "in.csv", Columns: []string{"id", "text"}}
	}
	row.Line = len(r.Results) + 2
	if row.Cells == nil {
		row.Cells = []string{row.Ref, row.Text}
	}
	r.Backlog.Rows, r.Results = append(r.Backlog.Rows, row), append(r.Results, res)
	return r
}

// sample has a row in every state.
func sample() *Report {
	vague := answer(jobs.TierModel, analysis.Analysis{
		Type: analysis.TypeQuality, Qualities: []analysis.Quality{"performance"}, Users: []string{"Clerk"}, Score: 60,
		Findings:  []analysis.Finding{{Rule: "vague", Words: "fast", Hint: "Give a number."}},
		Questions: []string{"How fast?"},
	})
	vague.Model, vague.Usage = "gpt", jobs.Usage{InputTokens: 100, OutputTokens: 20, Cost: 0.004}
	offline := answer(jobs.TierTemplate, analysis.Analysis{Type: analysis.TypeFunctional, Score: 100, Lang: analysis.Chinese})
	return new(Report).
		add(backlog.Row{Ref: "A", Text: "Breakfast search is fast."}, vague).
		add(backlog.Row{Ref: "B", Text: "Breakfast search is fast."}, vague).
		add(backlog.Row{Ref: "C", Text: "用户可以导出报表，并且通过邮件发送给所有订阅了该报表的部门负责人"}, offline).
		add(backlog.Row{Ref: "D", Skipped: "no text"}, nil).
		add(backlog.Row{Failed: "bad quote"}, nil).
		add(backlog.Row{Ref: "F", Text: "Guests can see prices."}, nil).
		add(backlog.Row{Ref: "G", Text: "Guests cannot see prices."}, &jobs.Result{
			Status: jobs.StatusFailed, Tier: jobs.TierNone, Reason: jobs.ReasonTimeout, Message: "Try later.",
		})
}

// poisoned has hostile text in every place that a user or a model fills.
func poisoned(rows int) *Report {
	list := []string{hostile}
	res := answer(jobs.TierBackup, analysis.Analysis{
		Kind: analysis.KindIdea, Type: analysis.TypeBoth, Functions: list, Users: list, Scenarios: list, Suggested: list,
		Questions: list, Findings: []analysis.Finding{{Rule: hostile, Words: "<img", Hint: hostile}},
		Outline: "# T\n\n## " + hostile + "\n\n- " + hostile + "\n\n![x](x.png)\n",
	})
	res.Model, res.Message = hostile, hostile
	r := new(Report)
	for range rows {
		r.add(backlog.Row{Ref: hostile, Text: hostile}, res)
	}
	r.add(backlog.Row{Skipped: hostile}, nil)
	r.Batch, r.Backlog.Name, r.Backlog.Notes = hostile, hostile, list
	return r
}

func render(t *testing.T, r *Report, format string) string {
	t.Helper()
	var b strings.Builder
	if err := r.Write(&b, format); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func wantAll(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("missing %q in:\n%.3000s", want, got)
		}
	}
}

func TestTallyCountsASharedResultOnce(t *testing.T) {
	const want = "7 rows: 3 analysed (2 model, 1 template), 2 failed, 1 skipped, 1 waiting. " +
		"Reasons: 1 breaker_open, 1 timeout, 1 bad_job. 1 provisional. Tokens: 100 in, 20 out. Cost: 0.0040."
	if got := sample().Tally().String(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestJSONHasEveryRequirementInOrder(t *testing.T) {
	lines := render(t, sample(), "jsonl")
	if strings.Contains(lines, `"job"`) {
		t.Error("a line has the job field")
	}
	want := []string{"A ok ", "B ok ", "C degraded breaker_open", " failed bad_job", "F pending ", "G failed timeout"}
	joined := "[" + strings.ReplaceAll(strings.TrimSpace(lines), "\n", ",") + "]"
	for _, array := range []string{joined, render(t, sample(), "json")} {
		var records []record
		if err := json.Unmarshal([]byte(array), &records); err != nil {
			t.Fatal(err)
		}
		got := each(records, func(r record) string { return fmt.Sprintf("%s %s %s", r.Ref, r.Status, r.Reason) })
		if !slices.Equal(got, want) || records[0].Text != "Breakfast search is fast." || records[3].Message != "bad quote" {
			t.Errorf("got %q from %s", got, array)
		}
	}
}

func TestMarkdown(t *testing.T) {
	wantAll(t, render(t, sample(), "md"), "**A** Breakfast", "bad quote", "1 still waiting", "Offline rules (1)")
	for _, rows := range []int{1, 2} {
		got := render(t, poisoned(rows), "md")
		if bare := strings.NewReplacer(`\<`, "", `\[`, "").Replace(got); strings.ContainsAny(bare, "<[\x1b\u009b\u202e") {
			t.Errorf("%d rows: live markup in %q", rows, got)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestEveryFormat(t *testing.T) {
	for _, format := range Formats() {
		render(t, &Report{Backlog: &backlog.Backlog{}}, format)
		render(t, new(Report).add(backlog.Row{}, answer(jobs.TierModel, analysis.Analysis{})), format)
		if err := sample().Write(fullDisk{}, format); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%s to a full disk: %v", format, err)
		}
	}
	if err := sample().Write(io.Discard, "pdf"); err == nil {
		t.Error("pdf was accepted")
	}
}
