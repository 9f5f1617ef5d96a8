package report

import (
	"encoding/json"
	"fmt"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/reqfuse/internal/backlog"
	"example.com/reqfuse/pkg/analysis"
	"example.com/reqfuse/pkg/jobs"
)

func between(text, from, to string) string {
	_, text, _ = strings.Cut(text, from)
	text, _, _ = strings.Cut(text, to)
	return text
}

func pageRows(t *testing.T, page string) []pageRow {
	t.Helper()
	var data struct{ Rows []pageRow }
	must(t, json.Unmarshal([]byte(between(page, `id="data">`, "</script>")), &data))
	return data.Rows
}

func TestPage(t *testing.T) {
	page := render(t, sample(), "html")
	wantAll(t, between(page, "<body>", "<script"), "7 rows: 3 analysed, 2 failed, 1 skipped, 1 still waiting.",
		"This report is incomplete", "1 row was read by offline rules", "0.0040", "no text", "bad quote",
		"Breakfast search is <mark>fast</mark>.", "How fast?", "Guests <mark>cannot</mark> see", "Identical", "Clerk")
	if gaps := between(page, `class="gaps"`, "</p>"); !strings.Contains(gaps, "Security") || strings.Contains(gaps, "Performance") {
		t.Errorf("uncovered qualities: %s", gaps)
	}
	if rows := pageRows(t, page); len(rows) != 7 || rows[3].Note != "no text" {
		t.Errorf("table rows: %+v", rows)
	}
}

func TestPageSpeaksTheMainLanguage(t *testing.T) {
	r := new(Report).add(backlog.Row{Text: "用户可以登录"}, nil).add(backlog.Row{Text: "用户可以退出"}, nil).add(backlog.Row{Text: "Log in"}, nil)
	wantAll(t, render(t, r, "html"), `lang="zh-CN"`, "共 3 行")
}

func TestPageKeepsTextAsText(t *testing.T) {
	for _, rows := range []int{1, 2} {
		page := render(t, poisoned(rows), "html")
		if strings.Contains(page, "<img") || strings.Count(page, "</script") != 2 {
			t.Errorf("%d rows: text became markup", rows)
		}
		for _, link := range regexp.MustCompile(`href="[^#].*`).FindAllString(page, -1) {
			t.Errorf("a link leaves the page: %s", link)
		}
		if got := strings.Join(pageRows(t, page)[0].Text, ""); got != hostile {
			t.Errorf("the table has %q", got)
		}
		wantAll(t, html.UnescapeString(between(page, "Content-Security-Policy", ">")), "default-src 'none'",
			"style-src "+digest(between(page, "<style>", "</style>")), "script-src "+digest(between(page, "<script>", "</script>")))
	}
}

func TestEveryPhraseExists(t *testing.T) {
	var keys []string
	for _, use := range regexp.MustCompile(`say "([^"]+)"`).FindAllStringSubmatch(pageTemplate, -1) {
		keys = append(keys, use[1])
	}
	keys = slices.Concat(keys,
		each(jobs.Reasons, func(r jobs.Reason) string { return "reason." + string(r) }),
		each(analysis.Types, func(t analysis.Type) string { return "type." + string(t) }),
		each(analysis.Rules(), func(r analysis.Rule) string { return "rule." + r.Name }))
	w := sample().words()
	for _, key := range keys {
		if w.phrases[key] == "" {
			t.Errorf("words.txt lacks %s", key)
		}
	}
}

func TestHighlights(t *testing.T) {
	for _, c := range []struct {
		text  string
		words []string
		want  string
	}{
		{"fetch logs, etc.", []string{"etc"}, "fetch logs, |etc|."},
		{"等待审核、驳回等。", []string{"等"}, "等待审核、驳回|等|。"},
		{"as fast as possible", []string{"as possible", "fast as", "", "absent"}, "as |fast as possible|"},
	} {
		var findings []analysis.Finding
		for _, w := range c.words {
			findings = append(findings, analysis.Finding{Words: w})
		}
		if got := strings.Join(markFindings(c.text, findings), "|"); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

// large has n rows from one template, each with a role and a function of its own.
func large(n int) *Report {
	r := new(Report)
	for i := range n {
		role, function := fmt.Sprintf("clerk%d", i), fmt.Sprintf("export ledger%d", i)
		text := fmt.Sprintf("As a %s, I want to %s fast, so that the books close on time.", role, function)
		r.add(backlog.Row{Ref: fmt.Sprint("R-", i), Text: text}, answer(jobs.TierTemplate, analysis.Analysis{
			Kind: analysis.KindStory, Type: analysis.TypeFunctional, Score: 80, Users: []string{role}, Functions: []string{function},
			Findings:  []analysis.Finding{{Rule: "vague", Words: "fast", Hint: "Give a number that a test can check."}},
			Questions: []string{"Within how many seconds?"},
		}))
	}
	return r
}

func TestLargePageHasFewElementsAndEveryRow(t *testing.T) {
	const n = 6000
	page := render(t, large(n), "html")
	if tags, rows := strings.Count(page, "<"), len(pageRows(t, page)); tags > 4000 || rows != n {
		t.Errorf("%d tags, %d rows", tags, rows)
	}
	wantAll(t, between(page, `id="outline"`, "</section>"), "more items are in the full draft")
}

func BenchmarkWrite(b *testing.B) {
	for _, n := range []int{10000, 100000} {
		r := large(n)
		for _, format := range Formats() {
			b.Run(fmt.Sprint(format, "/", n), func(b *testing.B) {
				for b.Loop() {
					if err := r.Write(io.Discard, format); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
