package backlog

import (
	"regexp"
	"slices"
	"strings"
)

type blockKind int

const (
	paragraph blockKind = iota
	heading
	listItem
	table
	aside // code, raw HTML, a table of contents
)

// block is a piece of a Markdown or Word document, without its formatting.
type block struct {
	kind blockKind
	// level is a heading's level or a list item's depth, from 1.
	level int
	line  int
	// id is the one that the text began with. Lines in text end with "\n".
	id, text string
	rows     []Row // of a table
}

func newBlock(kind blockKind, level, line int, text string) block {
	text = trim(text)
	if kind == heading {
		text = text[len(sectionNumber.FindString(text)):]
	}
	b := block{kind: kind, level: level, line: line}
	b.id, b.text = cutID(text)
	return b
}

var (
	sectionNumber = regexp.MustCompile(`^(?:\d+(?:\.\d+)*[.、]?\s+|[一二三四五六七八九十]+、\s*)`)
	// frontMatter matches the names of sheets and sections that hold no requirements.
	frontMatter = regexp.MustCompile(`(?i)^(?:cover|legend|read ?me|instructions|glossary|definitions|terms|terminology|` +
		`acronyms|abbreviations|references|(?:table of )?contents|(?:revision|version|document|change) ?(?:history|log)|revisions|` +
		`out of scope|non-goals|authors|contributors|team|stakeholders|approvals|封面|图例|目录|说明|参考(?:资料|文献|文档))$|` +
		`^术语|^名词解释|不在范围|^(?:修订|变更|版本|修改)(?:记录|历史)$|^填写说明`)
	wantedSection = regexp.MustCompile(`(?i)requirement|feature|stories|backlog|需求|功能|用户故事`)
	obligations   = []string{"shall", " must", " should", "i want", "i need", "i'd like", "i would like", " can ", " able to ",
		" needs to ", "必须", "应", "不得", "需要", "支持", "能够", "可以", "我要", "我想", "希望", "禁止"}
)

// obliges reports whether text is worded as a requirement.
func obliges(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(obligations, func(cue string) bool { return strings.Contains(text, cue) })
}

func leadsIn(text string) bool { return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：") }

// appendText adds a paragraph or list item. People put one requirement on each
// line of a paragraph, so a line that begins with an id starts a new block, as
// does a sentence worded as a requirement after a line that was one too.
func appendText(blocks []block, kind blockKind, level, line int, text string) []block {
	start, at, lines, whole := 0, 0, 0, false
	flush := func() {
		if hasValue(text[start:at]) {
			blocks = append(blocks, newBlock(kind, level, line, text[start:at]))
		}
		start, line, lines = at, line+lines, 0
	}
	for part := range strings.Lines(text) {
		if len(part) < len(text) {
			id, _ := cutID(part)
			wasWhole := whole
			whole = kind == paragraph && isSentence(trim(part))
			if id != "" || whole && wasWhole {
				flush()
			}
		}
		at += len(part)
		lines++
	}
	flush()
	return blocks
}

func isSentence(line string) bool {
	return line != "" && (line[0] < 'a' || line[0] > 'z') && obliges(line) &&
		(strings.HasSuffix(line, ".") || strings.HasSuffix(line, "。") || strings.HasPrefix(line, "As a"))
}

func appendTable(blocks []block, rows []Row) []block {
	if len(rows) == 0 {
		return blocks
	}
	return append(blocks, block{kind: table, line: rows[0].Line, rows: rows})
}
