package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"example.com/reqfuse/pkg/analysis"
)

const (
	columnPrefix = "reqfuse_"
	// maxCell is a little under Excel's 32,767 UTF-16 units to a cell. Past it,
	// Excel calls a workbook damaged, and breaks a CSV row in two.
	maxCell = 32700
)

// sheetColumn is a column of the CSV or XLSX output.
type sheetColumn struct {
	name string
	// width is in characters; 0 leaves it to the content.
	width float64
	added bool
	cell  func(entry) string
}

// addedColumns are the columns that follow the user's own.
func addedColumns() []sheetColumn {
	lines := func(list func(*analysis.Analysis) []string) func(entry) string {
		return analysed(func(a *analysis.Analysis) string { return strings.Join(list(a), "\n") })
	}
	column := func(name string, width float64, cell func(entry) string) sheetColumn {
		return sheetColumn{name: columnPrefix + name, width: width, added: true, cell: cell}
	}
	return []sheetColumn{
		column("status", 17, func(e entry) string { return string(e.Status) }),
		column("tier", 15, func(e entry) string { return string(e.Tier) }),
		column("score", 16, analysed(func(a *analysis.Analysis) string { return strconv.Itoa(a.Score) })),
		column("findings", 60, lines(func(a *analysis.Analysis) []string { return each(a.Findings, describe) })),
		column("questions", 50, lines(func(a *analysis.Analysis) []string { return a.Questions })),
		column("kind", 15, analysed(func(a *analysis.Analysis) string { return string(a.Kind) })),
		column("type", 15, analysed(func(a *analysis.Analysis) string { return string(a.Type) })),
		column("qualities", 20, lines(qualityNames)),
		column("domain", 18, analysed(func(a *analysis.Analysis) string { return string(a.Domain) })),
		column("users", 20, lines(func(a *analysis.Analysis) []string { return a.Users })),
		column("functions", 36, lines(func(a *analysis.Analysis) []string { return a.Functions })),
		column("scenarios", 36, lines(func(a *analysis.Analysis) []string { return a.Scenarios })),
		column("suggested", 50, lines(func(a *analysis.Analysis) []string { return a.Suggested })),
		column("model", 18, func(e entry) string { return e.Model }),
		column("provisional", 22, func(e entry) string {
			if e.Provisional {
				return "yes"
			}
			return ""
		}),
		column("reason", 18, func(e entry) string { return string(e.Reason) }),
		column("message", 80, func(e entry) string { return e.Message }),
	}
}

// sheetColumns lists the user's columns, less those that an earlier run added,
// then ours, then the columns that continue cells too long for Excel.
func (r *Report) sheetColumns() []sheetColumn {
	added := addedColumns()
	var columns, continued []sheetColumn
	for i, name := range r.Backlog.Columns {
		ours := func(c sheetColumn) bool { return strings.EqualFold(c.name, strings.TrimSpace(name)) }
		if slices.ContainsFunc(added, ours) {
			continue
		}
		columns = append(columns, sheetColumn{name: name, cell: ownCell(i, 0)})
		for part := range r.mostParts(i) - 1 {
			continued = append(continued, sheetColumn{
				name: fmt.Sprintf("%scontinued_%s_%d", columnPrefix, name, part+2), added: true, cell: ownCell(i, part+1),
			})
		}
	}
	if len(r.Backlog.Columns) == 0 {
		columns = []sheetColumn{{name: "id", cell: entry.label}, {name: "text", cell: func(e entry) string { return e.Text }}}
	}
	return slices.Concat(columns, added, continued)
}

// mostParts is how many cells the longest value in a column needs.
func (r *Report) mostParts(column int) int {
	most := 1
	for i := range r.Backlog.Rows {
		if cells := r.Backlog.Rows[i].Cells; column < len(cells) {
			parts := 0
			for rest := cells[column]; rest != ""; parts++ {
				_, rest = cutCell(rest)
			}
			most = max(most, parts)
		}
	}
	return most
}

// ownCell reads one cell-sized part of the user's value in a column.
func ownCell(column, part int) func(entry) string {
	return func(e entry) string {
		if column >= len(e.Cells) {
			return ""
		}
		head, rest := cutCell(e.Cells[column])
		for range part {
			head, rest = cutCell(rest)
		}
		return head
	}
}

// cutCell splits text after as much as one cell holds.
func cutCell(text string) (head, rest string) {
	if len(text) <= maxCell {
		return text, ""
	}
	units := 0
	for i, r := range text {
		if units += utf16.RuneLen(r); units > maxCell {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// clipCell cuts, with a mark, a heading or a value of ours that is too long.
func clipCell(text string) string {
	if head, rest := cutCell(text); rest != "" {
		return head + "…"
	}
	return text
}
