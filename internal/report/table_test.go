package report

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"example.com/reqfuse/internal/backlog"
	"example.com/reqfuse/pkg/analysis"
	"example.com/reqfuse/pkg/jobs"
)

func table(t *testing.T, r *Report, width int) string {
	t.Helper()
	var b strings.Builder
	must(t, r.Table(&b, width))
	return b.String()
}

func TestTable(t *testing.T) {
	const want = `ID  TIER      SCORE  TYPE         REQUIREMENT
A   model     60     performance  Breakfast search is fast.
B   model     60     performance  Breakfast search is fast.
C   template  100    functional   用户可以导出报表，并且通过邮件发送给所有订阅…
D   skipped                       (no text)
#6  failed                        (bad quote)
F   pending                       Guests can see prices.
G   failed                        (Try later.) Guests cannot see prices.
`
	if got := table(t, sample(), 80); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestOneRequirementIsShownInFull(t *testing.T) {
	r := new(Report).add(backlog.Row{Text: "A fast editor"}, answer(jobs.TierTemplate, analysis.Analysis{
		Findings:  []analysis.Finding{{Rule: "vague", Words: "fast", Hint: "Give a number."}},
		Questions: []string{"For whom?", "Offline too?"}, Suggested: []string{"history"}, Outline: "# Draft\n\n- one\n  - two\n",
	}))
	wantAll(t, table(t, r, 80), "tier template", "The model is down.", `vague "fast": Give a number.`,
		"- Offline too?", "history", "# Draft\n\n- one\n  - two\n")
}

func TestTableFitsAndIsInert(t *testing.T) {
	for _, r := range []*Report{sample(), poisoned(1), poisoned(2)} {
		for width := minWidth; width < 140; width += 7 {
			for line := range strings.Lines(table(t, r, width)) {
				if uniseg.StringWidth(line) > width || strings.ContainsAny(line, "\x1b\u009b\u202e") {
					t.Errorf("width %d: %q", width, line)
				}
			}
		}
	}
}

func TestWrapLosesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := []string{"word", " ", "需求", "，", "👩‍💻", "e\u0301", strings.Repeat("x", 30)}
	squeeze := strings.NewReplacer(" ", "").Replace
	for range 300 {
		text, width := "", 2+random.IntN(40)
		for range random.IntN(30) {
			text += pieces[random.IntN(len(pieces))]
		}
		lines := wrap(text, width)
		if squeeze(strings.Join(lines, "")) != squeeze(text) {
			t.Fatalf("%q became %q", text, lines)
		}
		for _, line := range lines {
			if uniseg.StringWidth(line) > width {
				t.Fatalf("%q is wider than %d", line, width)
			}
		}
	}
}
