package analysis

import (
	"bytes"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
)

func TestBatchOutline(t *testing.T) {
	story := &Analysis{Kind: KindStory, Type: TypeFunctional, Users: []string{"clerk"}, Questions: []string{"Why?"}}
	got := BatchOutline("Shop", []Item{
		{"R-1", "A shop", &Analysis{Kind: KindIdea, Type: TypeFunctional}},
		{"R-2", "Print\nlabels", story},
		{"", "Scan fast", &Analysis{Type: TypeBoth, Users: []string{"Clerk"}, Qualities: Qualities[:10], Questions: []string{"Why?"}}},
		{"R-4", "hello", &Analysis{Kind: KindOther, Type: TypeNone}},
		{"R-5", "Lost", nil},
	})
	const want = `# Shop

## Goal

- **R-1** A shop

## Users

- clerk (R-2, \#3)

## Functional requirements

### Clerk

- **R-2** Print labels
- **\#3** Scan fast

## Quality requirements

Nothing covers: Legal

### Performance

- **\#3** Scan fast

## Open questions

- Why? (R-2, \#3)

## Not read as requirements

- **R-4** hello

## Not analysed

- **R-5** Lost
`
	if got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestBatchOutlineUsesTheMainLanguage(t *testing.T) {
	got := BatchOutline("", []Item{{Text: "导出"}, {Text: "导入"}, {Text: "Print"}})
	if !strings.HasPrefix(got, "# 需求文档草稿\n") {
		t.Errorf("got:\n%s", got)
	}
}

func TestTextStaysTextInMarkdown(t *testing.T) {
	tags := regexp.MustCompile(`</?(h1|p|ul|li|strong)>`)
	for _, text := range []string{
		"<script>x</script>", "![a](http://example.com/a.png)", "# a #", "- a", "---", "1. a", "2) a", "> a", "```", "~~a~~",
		"*a* _b_", `a\`, "&amp;", "[x] a", "www.example.com", "a@example.com", "    a", "(a)", "a.",
	} {
		var d document
		d.heading(1, text)
		d.paragraph(text)
		d.bullet(text, text)
		d.bullet("", text)
		var out bytes.Buffer
		if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(d.String()), &out); err != nil {
			t.Fatal(err)
		}
		plain := tags.ReplaceAllString(out.String(), "")
		want := strings.TrimSpace(strings.Repeat(strings.TrimSpace(text)+" ", 5))
		if strings.Contains(plain, "<") || strings.Join(strings.Fields(html.UnescapeString(plain)), " ") != want {
			t.Errorf("%q became %s", text, &out)
		}
	}
}
