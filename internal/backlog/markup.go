package backlog

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// mention stands in for a person whom a description names through the tracker.
const mention = "@someone"

// style is how a table's cells are written. Markup is removed only on good
// evidence, since a requirement may well be about "<br>" or "*".
type style struct {
	jira, azure bool
	// guarded cells come from our own output, where an apostrophe keeps a
	// spreadsheet from running them as formulas.
	guarded bool
}

func styleOf(columns []string, ours bool) style {
	has := func(names ...string) bool {
		return slices.ContainsFunc(columns, func(c string) bool { return slices.Contains(names, fold(c)) })
	}
	return style{
		jira:    has("issuekey", "issuetype", "问题关键字", "事务密钥", "fieldssummary"),
		azure:   has("workitemtype", "工作项类型", "fieldssystemtitle"),
		guarded: ours,
	}
}

func (s style) unguard(cell string) string {
	if s.guarded && len(cell) > 1 && cell[0] == '\'' && strings.IndexByte("=+-@\t\r\n", cell[1]) >= 0 {
		return cell[1:]
	}
	return cell
}

var (
	htmlEnd  = regexp.MustCompile(`(?i)</(?:div|p|li|ul|ol|span|table|h[1-6])>\s*(?:<br ?/?>\s*)*$`)
	htmlTag  = regexp.MustCompile(`(?i)</[a-z]+>|<br ?/?>|<img |&(?:nbsp|quot|amp|lt|gt);`)
	wikiSign = regexp.MustCompile(`(?m)^\{(?:code|noformat|panel|quote)[:}]|\{color:|\[~[\w:.-]+\]|\|https?://\S+\]|^h[1-6]\. `)
)

// plain returns a cell's words without their markup.
func (s style) plain(cell string) string {
	cell = trim(scrub(s.unguard(cell)))
	switch {
	case strings.HasSuffix(cell, ">") && htmlEnd.MatchString(cell),
		s.azure && strings.ContainsAny(cell, "<&") && htmlTag.MatchString(cell):
		return fromHTML(cell)
	case s.jira, (strings.ContainsAny(cell, "{[") || strings.HasPrefix(cell, "h") || strings.Contains(cell, "\nh")) && wikiSign.MatchString(cell):
		return fromWiki(cell)
	}
	return cell
}

func fromHTML(source string) string {
	var out strings.Builder
	var hiddenUntil string
	for z := html.NewTokenizer(strings.NewReader(source)); z.Next() != html.ErrorToken; {
		switch t := z.Token(); {
		case hiddenUntil != "":
			if t.Type == html.EndTagToken && t.Data == hiddenUntil {
				hiddenUntil = ""
			}
		case t.Type == html.TextToken:
			out.WriteString(t.Data)
		case t.Type == html.StartTagToken && (t.Data == "style" || t.Data == "script"):
			hiddenUntil = t.Data
		case slices.ContainsFunc(t.Attr, func(a html.Attribute) bool { return a.Key == "data-vss-mention" }):
			out.WriteString(mention)
			hiddenUntil = t.Data
		case t.Data == "td" || t.Data == "th":
			out.WriteByte(' ')
		case slices.Contains([]string{"br", "div", "p", "li", "tr", "pre", "h1", "h2", "h3", "h4", "h5", "h6"}, t.Data):
			out.WriteByte('\n')
		}
	}
	return tidy(out.String())
}

// wikiRules undo Jira's text formatting notation. A rule runs only on text that
// holds its sign, which spares most cells every expression.
var wikiRules = []struct {
	sign    string
	pattern *regexp.Regexp
	with    string
}{
	{"{", regexp.MustCompile(`\{(?:code|noformat|color|panel|quote|anchor|[*_+])(?::[^}\n]*)?\}`), ""},
	{"{{", regexp.MustCompile(`\{\{([^{}\n]+)\}\}`), "$1"},
	{"[~", regexp.MustCompile(`\[~[^\[\]\n]+\]`), mention},
	{"|", regexp.MustCompile(`\[([^\[\]|\n]+)\|[^\[\]\n]+\]`), "$1"},
	{"!", regexp.MustCompile(`(?i)![^!\s][^!\n]*\.(?:png|jpe?g|gif|svg)(?:\|[^!\n]*)?!`), ""},
	{"\n", regexp.MustCompile(`\n *(?:[*#]+ |-{4,})`), "\n"},
	{"*", regexp.MustCompile(`\B\*([^*\s](?:[^*\n]*[^*\s])?)\*\B`), "$1"},
	{"_", regexp.MustCompile(`\b_([^_\s](?:[^_\n]*[^_\s])?)_\b`), "$1"},
	{`\\`, regexp.MustCompile(`\\\\(?:\s|$)`), "\n"},
	{"||", regexp.MustCompile(`\|\|`), "|"},
}

func fromWiki(text string) string {
	for _, rule := range wikiRules {
		if strings.Contains(text, rule.sign) {
			text = rule.pattern.ReplaceAllString(text, rule.with)
		}
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		for _, marker := range []string{"h1. ", "h2. ", "h3. ", "h4. ", "h5. ", "h6. ", "bq. ", "* ", "# "} {
			line = strings.TrimPrefix(line, marker)
		}
		lines[i] = line
	}
	return tidy(strings.Join(lines, "\n"))
}

// tidy drops empty lines and runs of spaces.
func tidy(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.Join(strings.Fields(line), " "); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}
