package backlog

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	gtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

func readMarkdown(text string, opt Options) (*Backlog, error) {
	text = scrub(text)
	if err := checkMarkdown(text); err != nil {
		return nil, err
	}
	m := markdown{line: 1}
	if meta := yamlFrontMatter.FindString(text); meta != "" {
		text, m.line = text[len(meta):], 1+strings.Count(meta, "\n")
	}
	parser := goldmark.New(goldmark.WithExtensions(extension.Table, extension.TaskList, extension.Strikethrough)).Parser()
	for text != "" {
		end := partEnd(text)
		m.source, m.offset, text = []byte(text[:end]), 0, text[end:]
		m.addChildren(parser.Parse(gtext.NewReader(m.source)), 0)
		m.lineAt(len(m.source))
	}
	return fromBlocks(m.blocks, opt)
}

var yamlFrontMatter = regexp.MustCompile(`^---\n[\w-]+:.*\n(?:.*\n){0,100}?---\n`)

// partEnd cuts a long document before a heading or an outermost list item,
// since a syntax tree takes many times the memory of its source.
func partEnd(text string) (end int) {
	const partBytes = 256 << 10
	fenced := false
	for line := range strings.Lines(text) {
		fenced = fenced != isFence(line)
		if end > partBytes && !fenced && (line[0] == '#' || len(line) > 4 && cutMarker(line) != line) {
			break
		}
		end += len(line)
	}
	return end
}

// markdown flattens syntax trees into blocks.
type markdown struct {
	blocks []block
	source []byte
	// line is the one at offset in source.
	offset, line int
}

// lineAt must be asked in document order.
func (m *markdown) lineAt(offset int) int {
	if offset > m.offset {
		m.line += bytes.Count(m.source[m.offset:offset], []byte("\n"))
		m.offset = offset
	}
	return m.line
}

func (m *markdown) lineOf(n ast.Node) int {
	if n.Lines().Len() == 0 {
		return m.line
	}
	return m.lineAt(n.Lines().At(0).Start)
}

// addChildren adds the blocks under parent, which stands in depth lists.
func (m *markdown) addChildren(parent ast.Node, depth int) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Heading:
			m.blocks = append(m.blocks, newBlock(heading, n.Level, m.lineOf(n), m.inline(n)))
		case *ast.Paragraph, *ast.TextBlock:
			m.addParagraph(n, depth)
		case *ast.List:
			m.addChildren(n, depth+1)
		case *east.Table:
			m.addTable(n)
		case *ast.FencedCodeBlock, *ast.CodeBlock, *ast.HTMLBlock:
			m.blocks = append(m.blocks, block{kind: aside, line: m.lineOf(n), text: string(n.Lines().Value(m.source))})
		default:
			m.addChildren(n, depth)
		}
	}
}

func (m *markdown) addParagraph(n ast.Node, depth int) {
	kind := paragraph
	if depth > 0 {
		kind = listItem
		if n.PreviousSibling() != nil {
			depth++ // an item's later paragraphs belong to it, as a list under it does
		}
	}
	m.blocks = appendText(m.blocks, kind, depth, m.lineOf(n), m.inline(n))
}

func (m *markdown) addTable(t *east.Table) {
	var rows []Row
	for tr := t.FirstChild(); tr != nil; tr = tr.NextSibling() {
		row := Row{Cells: make([]string, 0, tr.ChildCount())}
		for td := tr.FirstChild(); td != nil; td = td.NextSibling() {
			row.Line = m.lineOf(td)
			row.Cells = append(row.Cells, trim(m.inline(td)))
		}
		if !blank(row.Cells) {
			rows = append(rows, row)
		}
	}
	m.blocks = appendTable(m.blocks, rows)
}

func (m *markdown) inline(parent ast.Node) string {
	var out strings.Builder
	_ = ast.Walk(parent, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // never fails
		switch n := n.(type) {
		case *ast.Image, *east.Strikethrough:
			return ast.WalkSkipChildren, nil
		case *ast.CodeSpan:
			out.WriteByte('`')
		default:
			if entering {
				out.Write(m.leaf(n))
			}
		}
		if t, ok := n.(*ast.Text); ok && entering && (t.SoftLineBreak() || t.HardLineBreak()) {
			out.WriteByte('\n')
		}
		return ast.WalkContinue, nil
	})
	return out.String()
}

var (
	lineBreakTag  = regexp.MustCompile(`(?i)^<br ?/?>$`)
	formattingTag = regexp.MustCompile(`(?i)^<(?:!--|/?(?:a|b|i|u|em|strong|span|font|sub|sup|img|code|kbd|mark)\b)`)
)

// leaf returns a node's own text. An unknown tag is a placeholder, as in "<user name>".
func (m *markdown) leaf(n ast.Node) []byte {
	switch n := n.(type) {
	case *ast.Text:
		if n.IsRaw() {
			return n.Value(m.source)
		}
		return util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(n.Value(m.source))))
	case *ast.AutoLink:
		return n.Label(m.source)
	case *ast.RawHTML:
		if tag := n.Segments.Value(m.source); lineBreakTag.Match(tag) {
			return []byte("\n")
		} else if !formattingTag.Match(tag) {
			return tag
		}
	}
	return nil
}

func isFence(line string) bool {
	line = strings.TrimLeft(line, " ")
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}
