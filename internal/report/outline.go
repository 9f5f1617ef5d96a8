package report

import (
	"fmt"
	"html/template"
	"io"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"

	"example.com/reqfuse/pkg/analysis"
)

// writeMarkdown writes the draft document and, below it, what answered.
func (r *Report) writeMarkdown(w io.Writer) error {
	words, tally := r.words(), r.Tally()
	_, err := fmt.Fprintf(w, "%s\n\n---\n\n%s %s\n", strings.TrimSpace(r.outline()), words.accounting(tally), words.sources(tally))
	return err
}

// outline is the draft requirements document: an idea's own when the input is
// that one idea, or else the batch's.
func (r *Report) outline() string {
	if e, ok := r.only(); ok && e.Analysis != nil && e.Analysis.Outline != "" {
		return inertLines(withoutLinks(e.Analysis.Outline))
	}
	items := make([]analysis.Item, 0, len(r.Backlog.Rows))
	for _, e := range r.entries {
		if e.Status == statusSkipped {
			continue
		}
		item := analysis.Item{Ref: e.label(), Text: e.headline(), Analysis: e.Analysis}
		if item.Text == "" {
			item.Text = e.Message
		}
		items = append(items, item)
	}
	return inertLines(analysis.BatchOutline("", items))
}

// withoutLinks keeps the structure of Markdown that a model may have written,
// and turns its links, images and HTML into text.
func withoutLinks(markdown string) string {
	opener := regexp.MustCompile(`\\.|[<\[]`)
	return opener.ReplaceAllStringFunc(markdown, func(s string) string {
		if len(s) == 1 {
			return `\` + s
		}
		return s
	})
}

// inertLines is inert for a text whose lines and indents matter.
func inertLines(markdown string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return r
		}
		return visible(r)
	}, strings.ReplaceAll(markdown, "\r\n", "\n"))
}

// chapter is a second-level section of the outline, as the page shows it.
type chapter struct {
	Title, Body template.HTML
	Items       int
	// Omitted counts the items that only the .md file has.
	Omitted int
}

// An outline of more than wholeOutline lines would slow the page down, so the
// page shows the start of each of its lists.
const (
	wholeOutline = 5000
	listStart    = 10
	chapterStart = 200
)

// chapters renders an outline. The parser knows only headings, lists,
// paragraphs and emphasis, so all else in the source stays text.
func chapters(outline string) ([]chapter, error) {
	md := goldmark.New(goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewListParser(), 1), util.Prioritized(parser.NewListItemParser(), 2),
			util.Prioritized(parser.NewATXHeadingParser(), 3), util.Prioritized(parser.NewParagraphParser(), 4)),
		parser.WithInlineParsers(util.Prioritized(parser.NewEmphasisParser(), 1)))))
	render := func(source string) (template.HTML, error) {
		var b strings.Builder
		err := md.Convert([]byte(source), &b)
		return template.HTML(b.String()), err
	}
	whole := strings.Count(outline, "\n") <= wholeOutline
	var out []chapter
	for source := range strings.SplitSeq("\n"+outline, "\n## ") {
		title, body, _ := strings.Cut(source, "\n")
		if title == "" && strings.HasPrefix(body, "# ") {
			_, body, _ = strings.Cut(body, "\n") // the page has its own title
		}
		if title == "" && strings.TrimSpace(body) == "" {
			continue
		}
		var (
			c   chapter
			err error
		)
		body, c.Items, c.Omitted = abridge(body, whole)
		if c.Title, err = render("### " + title); err != nil {
			return nil, err
		}
		if c.Body, err = render(body); err != nil {
			return nil, err
		}
		out = append(out, c)
	}
	return out, nil
}

// abridge counts a chapter's list items and, unless whole is set, keeps the first few.
func abridge(body string, whole bool) (kept string, items, omitted int) {
	var b strings.Builder
	lines, inList := 0, 0
	for line := range strings.Lines(body) {
		if strings.HasPrefix(line, "- ") {
			items, inList = items+1, inList+1
		} else {
			inList = 0
		}
		switch {
		case whole || lines < chapterStart && inList <= listStart:
			b.WriteString(line)
			lines++
		case inList > 0:
			omitted++
		}
	}
	return b.String(), items, omitted
}
