package backlog

import (
	"slices"
	"strings"

	"example.com/reqfuse/pkg/jobs"
)

// fromGrid makes a backlog of rows that hold only cells so far, none of them
// blank. header is the index that findHeader gave.
func fromGrid(rows []Row, header int, opt Options) (*Backlog, error) {
	b := &Backlog{Rows: rows[header+1:]}
	if len(b.Rows) == 0 {
		return nil, errEmpty
	}
	var names []string
	if header < 0 {
		b.note("no header row")
	} else {
		names = rows[header].Cells
		b.note("header on row %d", rows[header].Line)
	}
	if header > 0 {
		b.note("rows above the header, left out as titles: %d", header)
	}
	width := 0
	for _, row := range rows[max(header, 0):] {
		for i := width; i < len(row.Cells); i++ {
			if hasValue(row.Cells[i]) {
				width = i + 1
			}
		}
	}
	b.Columns = nameColumns(names, width)
	for i, row := range b.Rows {
		if header >= 0 && slices.Equal(row.Cells, names) {
			b.Rows[i].Skipped = "repeats the header"
		}
	}
	return b, b.extract(opt)
}

// extract finds each row's text and id among its cells.
func (b *Backlog) extract(opt Options) error {
	if err := checkSize(len(b.Rows), len(b.Columns)); err != nil {
		return err
	}
	for i := range b.Rows {
		b.Rows[i].Cells = resize(b.Rows[i].Cells, len(b.Columns))
	}
	ours := b.dropOurColumns()
	columns := describeColumns(b.Columns, b.Rows)
	c, err := choose(columns, opt)
	if err != nil {
		return err
	}
	b.note("text from %s", listColumns(slices.Concat(c.levels, slices.Concat(c.parts...))))
	if c.levels != nil {
		b.note("a blank cell under %s means as above", listColumns(c.levels))
	}
	if c.ids != nil {
		b.note("ids from %s", listColumns(c.ids))
	}
	x := extractor{choice: c, style: styleOf(b.Columns, ours), path: make([]string, len(c.levels))}
	// Branches and a workbook's shared strings repeat, so texts can outgrow the file.
	total := 0
	for i := range b.Rows {
		if total += x.fill(&b.Rows[i]); total > MaxUnpackedBytes {
			return errUnpacked
		}
	}
	return nil
}

func resize(cells []string, width int) []string {
	if len(cells) >= width {
		return cells[:width]
	}
	return append(cells, make([]string, width-len(cells))...)
}

// dropOurColumns removes an earlier run's results, which the next output adds afresh.
func (b *Backlog) dropOurColumns() (dropped bool) {
	var keep []int
	for i, name := range b.Columns {
		if lookUp(name).role != roleOurs {
			keep = append(keep, i)
		}
	}
	if len(keep) == len(b.Columns) {
		return false
	}
	pick := func(cells []string) []string {
		for to, from := range keep {
			cells[to] = cells[from]
		}
		return cells[:len(keep)]
	}
	b.Columns = pick(b.Columns)
	for i := range b.Rows {
		b.Rows[i].Cells = pick(b.Rows[i].Cells)
	}
	b.note("left out the %s columns of an earlier run", OutputPrefix)
	return true
}

// extractor builds texts row by row, from the top.
type extractor struct {
	choice
	style style
	// path is the current branch of a feature tree.
	path []string
}

// fill returns the size of the text that it built.
func (x *extractor) fill(row *Row) int {
	if row.Skipped != "" {
		return 0
	}
	for _, c := range x.ids {
		if row.Ref == "" {
			row.Ref = x.style.unguard(trim(row.Cells[c.at]))
		}
	}
	if row.Failed != "" {
		return 0
	}
	branch, moved := x.descend(row.Cells)
	text := ""
	for _, part := range x.parts {
		text = join(text, x.value(part, row.Cells))
	}
	if branch != "" && (moved || text != "") {
		text = branch + "\n" + text
	}
	row.setText(text)
	return len(text)
}

// descend follows the tree to this row. A new value at one level ends the
// branches under it, so a blank never inherits from another parent.
func (x *extractor) descend(cells []string) (branch string, moved bool) {
	for i, c := range x.levels {
		value := x.style.plain(cells[c.at])
		if value == "" || value == "同上" {
			continue
		}
		moved = true
		if value != x.path[i] {
			x.path[i] = value
			clear(x.path[i+1:])
		}
	}
	return strings.Join(filter(x.path, hasValue), " / "), moved
}

// value returns the first alternative that has one, with its namesakes.
func (x *extractor) value(part []column, cells []string) (text string) {
	var from string
	for _, c := range part {
		if text == "" || c.name == from && len(text) <= jobs.MaxTextBytes {
			text, from = join(text, x.style.plain(cells[c.at])), c.name
		}
	}
	return text
}

// join puts a title on a line above its description, unless that begins with it.
func join(title, body string) string {
	switch {
	case body == "":
		return title
	case strings.HasPrefix(body, strings.TrimRight(title, ".…。")):
		return body
	}
	return title + "\n" + body
}
