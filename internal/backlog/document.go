package backlog

import (
	"errors"
	"slices"
	"strings"
)

// entry is a row of a document, before it is known whether ids decide.
type entry struct {
	line     int
	id, text string
	section  *section
	// context is what stands with the text but is not for a model.
	context         string
	skipped, failed string
	// declared entries are requirements by their column's name, with or without an id.
	declared bool
}

type section struct {
	level int
	title string
	// wanted and unwanted go by the headings, this one's and those above it.
	wanted, unwanted bool
	hasIDs           bool
}

// document gathers entries from blocks.
type document struct {
	opt     Options
	entries []entry
	// open holds the current section after those that enclose it.
	open []*section
	// flat documents have no headings that would set prose apart.
	flat       bool
	tablesRead int
}

func fromBlocks(blocks []block, opt Options) (*Backlog, error) {
	d := document{opt: opt, open: []*section{{}}, entries: make([]entry, 0, len(blocks))}
	d.flat = count(blocks, func(b block) bool { return b.kind == heading }) <= 1
	for len(blocks) > 0 {
		blocks = blocks[d.take(blocks):]
	}
	if (len(opt.Columns) > 0 || opt.IDColumn != "") && d.tablesRead == 0 {
		return nil, errors.New("no table in the document has the columns given by --column and --id-column")
	}
	return d.backlog(), checkSize(len(d.entries), 0)
}

// take reads the first block and those that belong to it, and returns their number.
func (d *document) take(blocks []block) int {
	b := blocks[0]
	switch b.kind {
	case heading:
		return d.takeHeading(blocks)
	case table:
		d.takeTable(b)
	case aside:
		d.add(entry{line: b.line, text: b.text, skipped: "code, a caption or a table of contents"})
	default:
		return d.takeText(blocks)
	}
	return 1
}

func (d *document) section() *section { return d.open[len(d.open)-1] }

func (d *document) add(e entry) {
	e.section = d.section()
	if e.skipped == "" && e.id != "" {
		e.section.hasIDs = true
	}
	d.entries = append(d.entries, e)
}

func (d *document) takeHeading(blocks []block) int {
	h, body := blocks[0], leading(blocks[1:], func(b block) bool { return b.kind != heading })
	for len(d.open) > 1 && d.section().level >= h.level {
		d.open = d.open[:len(d.open)-1]
	}
	next := blocks[1+len(body):]
	parent := len(next) > 0 && next[0].level > h.level && (next[0].id != "" || len(body) == 0)
	if !parent && !slices.ContainsFunc(body, holdsOthers) {
		f := readFields(h, body)
		if h.id != "" || h.level > 1 && (f.isRequirement() || len(body) == 0 && obliges(h.text) && isProse(h.text)) {
			d.add(f.entry())
			return 1 + len(body)
		}
	}
	above, isTitle := d.section(), h.level <= 1 && len(d.entries) == 0
	d.open = append(d.open, &section{
		level: h.level, title: trim(h.id + " " + h.text),
		wanted:   above.wanted || wantedSection.MatchString(h.text) && (!isTitle || words(h.text) <= 2),
		unwanted: above.unwanted || frontMatter.MatchString(h.text),
	})
	return 1
}

// holdsOthers reports whether a block under a heading is a requirement in its own right.
func holdsOthers(b block) bool {
	return b.id != "" && !strings.HasPrefix(b.id, "AC") || b.kind == table && !isForm(b.rows)
}

func leading(blocks []block, is func(block) bool) []block {
	if end := slices.IndexFunc(blocks, func(b block) bool { return !is(b) }); end >= 0 {
		return blocks[:end]
	}
	return blocks
}

// takeText reads a paragraph or list item, with the items under it.
func (d *document) takeText(blocks []block) int {
	b := blocks[0]
	under := leading(blocks[1:], func(next block) bool {
		return next.kind == listItem && next.level > b.level && (b.kind == listItem || leadsIn(b.text) || b.id != "")
	})
	if b.id != "" && b.kind == paragraph && len(under) == 0 {
		under = leading(blocks[1:], func(next block) bool {
			_, _, labelled := cutLabel(next.text)
			return next.kind == paragraph && next.id == "" && (labelled || b.text == "" && next.line == blocks[1].line)
		})
	}
	if slices.ContainsFunc(under, holdsOthers) {
		under = leading(under, func(next block) bool { return !holdsOthers(next) })
		if b.id == "" {
			d.add(entry{line: b.line, text: b.text, skipped: introducesList})
			return 1
		}
	}
	f := readFields(b, under)
	e := f.entry()
	switch {
	case b.id != "":
	case len(under) > 0 && !f.isRequirement() && (b.kind == paragraph || !obliges(b.text)):
		return d.takeGroup(b, under)
	case e.text == "":
		e.skipped = "a detail of the document, such as its author"
	case b.kind == paragraph && !d.flat && !d.section().wanted && !obliges(e.text):
		e.skipped = "prose that states no requirement"
	}
	d.add(e)
	return 1 + len(under)
}

const (
	introducesList = "introduces the list under it"
	// maxLeadIn is the most bytes that are taken for the start of a sentence.
	maxLeadIn = 300
)

// takeGroup reads the items under a label one by one. Where the label is the
// start of their sentence, as in "The system shall:", each gets it.
func (d *document) takeGroup(label block, items []block) int {
	d.add(entry{line: label.line, text: label.text, skipped: introducesList})
	if len(label.text) <= maxLeadIn && obliges(label.text) {
		for i, item := range items {
			if item.level == items[0].level && !obliges(item.text) {
				items[i].text = unwrap(strings.TrimSuffix(label.text, ":") + "\n" + item.text)
			}
		}
	}
	return 1
}

func (d *document) takeTable(t block) {
	if isForm(t.rows) {
		if f := readFields(block{line: t.line}, []block{t}); f.isRequirement() {
			d.add(f.entry())
			return
		}
	}
	header, named := findHeader(t.rows, d.opt)
	b, err := fromGrid(t.rows, header, d.opt)
	named = named && (slices.ContainsFunc(t.rows[header].Cells, namesRequirements) ||
		slices.ContainsFunc(t.rows[header].Cells, isBodyName) && (d.section().wanted || d.flat))
	if err != nil || !named && len(d.opt.Columns) == 0 && !most(b.Rows, func(r Row) bool { return obliges(r.Text) }) {
		for _, row := range t.rows {
			d.add(entry{line: row.Line, context: strings.Join(row.Cells, " | "), skipped: "in a table with no column of requirements"})
		}
		return
	}
	d.tablesRead++
	for _, row := range b.Rows {
		others := filter(row.Cells, func(cell string) bool { return cell != row.Ref && !strings.Contains(row.Text, cell) })
		d.add(entry{
			line: row.Line, id: row.Ref, text: row.Text, context: strings.Join(others, " | "),
			skipped: row.Skipped, failed: row.Failed, declared: named,
		})
	}
}

// namesRequirements leaves out "Description", which heads glossaries and field lists as well.
func namesRequirements(name string) bool {
	r := lookUp(name).role
	return r == roleStatement || r == roleTitle || r == roleLevel || (r == roleBody || r == roleID) && wantedSection.MatchString(name)
}

func isBodyName(name string) bool { return lookUp(name).role == roleBody }

// backlog lets ids decide where the author uses them: what has none is then
// commentary, unless it is worded as a requirement and stands among those that do.
func (d *document) backlog() *Backlog {
	b := &Backlog{Columns: []string{"id", "section", "text", "context"}, Rows: make([]Row, len(d.entries))}
	hasID := func(e entry) bool { return e.skipped == "" && idNotNumber(e.id) }
	withID := count(d.entries, hasID)
	byID := withID > 1 && 4*withID >= count(d.entries, func(e entry) bool { return e.skipped == "" })
	if byID {
		b.note("requirements are the items with an id, such as %q", d.entries[slices.IndexFunc(d.entries, hasID)].id)
	} else {
		b.note("requirements are the list items, table rows and paragraphs that state one")
	}
	for i, e := range d.entries {
		switch {
		case e.skipped != "" || idNotNumber(e.id):
		case e.section.unwanted:
			e.skipped = "in a section that holds no requirements"
		case byID && e.id == "" && !e.declared && (!e.section.hasIDs || !obliges(e.text)):
			e.skipped = "has no id, unlike the document's requirements"
		}
		b.Rows[i] = e.row()
	}
	return b
}

func idNotNumber(id string) bool { return id != "" && id[0] > '9' }

// row keeps skipped words out of the text column, so that an output, read
// again, yields the same requirements.
func (e entry) row() Row {
	row := Row{Line: e.line, Ref: e.id, Skipped: e.skipped, Failed: e.failed}
	if e.skipped != "" {
		e.text, e.context = "", trim(e.text+"\n"+e.context)
	} else if e.failed == "" {
		row.setText(e.text)
	}
	row.Cells = []string{e.id, e.section.title, e.text, e.context}
	return row
}
