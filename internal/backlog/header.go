package backlog

import (
	"slices"
	"strconv"
)

// headRows is how far down a header is looked for.
const headRows = 50

// findHeader returns the index of the header among rows, or -1 if there is
// none. named says that it was recognised by its names, not just its shape.
func findHeader(rows []Row, opt Options) (at int, named bool) {
	rows = rows[:min(len(rows), headRows)]
	usual := usualFill(rows)
	at, best := -1, 0
	for i, row := range rows {
		filled := count(row.Cells, hasValue)
		if filled == 1 && usual > 1 && len(rows) > i+1 && count(rows[i+1].Cells, hasValue) > 1 {
			continue // a title such as "Requirements"
		}
		if score := headerScore(row.Cells, opt); score > best && (score > oneName || standsAsHeader(rows, i, usual)) {
			at, best = i, score
		}
		if slices.ContainsFunc(row.Cells, isProse) && filled >= usual && at >= 0 {
			break // the data has begun
		}
	}
	if at >= 0 {
		return at, true
	}
	return headerByShape(rows, usual), false
}

// oneName is the score of a row with a single usual name, that of a text column.
const oneName = 3

// standsAsHeader tests such a row by its place, since all above a header is
// left out: no data comes before it, and its name is no value further down.
func standsAsHeader(rows []Row, at, usual int) bool {
	cells := rows[at].Cells
	if usual == 1 {
		named := func(cell string) bool { r := lookUp(cell).role; return r == roleStatement || r == roleBody }
		return at == 0 || at <= 3 && slices.ContainsFunc(cells, named)
	}
	col := max(slices.IndexFunc(cells, func(cell string) bool { return lookUp(cell).role.isText() }), 0)
	return !slices.ContainsFunc(rows[:at], func(r Row) bool { return count(r.Cells, hasValue) >= count(cells, hasValue) }) &&
		!slices.ContainsFunc(rows[at+1:], func(r Row) bool {
			return col < len(r.Cells) && r.Cells[col] == cells[col] && !slices.Equal(r.Cells, cells)
		})
}

// headerScore is 0 for a row that is no header. Data can hold a column's name
// too, such as the issue type "Story", so one name alone must stand among labels.
func headerScore(cells []string, opt Options) int {
	text, known := 0, 0
	for _, cell := range cells {
		r := lookUp(cell).role
		wanted := slices.ContainsFunc(opt.Columns, func(name string) bool { return sameName(name, cell) && !isCode(name) })
		if r.isText() || r == roleOurs || wanted {
			text++
		}
		if (r != roleUnknown || wanted) && !isProse(cell) {
			known++
		}
	}
	data := count(cells, func(cell string) bool { return !isLabel(cell) })
	if text == 0 && known < 2 || known < 3 && known <= data {
		return 0
	}
	return known + 2*min(text, 1)
}

func sameName(a, b string) bool { return fold(a) == fold(b) && fold(a) != "" }

func isLabel(cell string) bool {
	return lookUp(cell).role != roleUnknown || words(cell) < 4 && !isCode(cell)
}

// headerByShape takes the first full row if it is all labels that do not come
// back as values. A lone column has no shape to go by, so all of it is data.
func headerByShape(rows []Row, usual int) int {
	at := slices.IndexFunc(rows, func(r Row) bool { return count(r.Cells, hasValue) >= usual })
	if usual < 2 || at < 0 || at == len(rows)-1 {
		return -1
	}
	for col, cell := range rows[at].Cells {
		recurs := func(r Row) bool { return col < len(r.Cells) && r.Cells[col] == cell }
		if hasValue(cell) && (!isLabel(cell) || slices.ContainsFunc(rows[at+1:], recurs)) {
			return -1
		}
	}
	return at
}

// usualFill is the commonest number of values in a row.
func usualFill(rows []Row) int {
	return commonest(rows, func(r Row) int { return count(r.Cells, hasValue) })
}

// commonest returns the commonest measure of rows, the larger on a tie.
func commonest(rows []Row, measure func(Row) int) (best int) {
	seen := make(map[int]int)
	for _, row := range rows {
		n := measure(row)
		seen[n]++
		if seen[n] > seen[best] || seen[n] == seen[best] && n > best {
			best = n
		}
	}
	return best
}

// nameColumns gives a name to each of width columns.
func nameColumns(header []string, width int) []string {
	names := make([]string, width)
	copy(names, header)
	for i, name := range names {
		if !hasValue(name) {
			names[i] = "column " + strconv.Itoa(i+1)
		}
	}
	return names
}
