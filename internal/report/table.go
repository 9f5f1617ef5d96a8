package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"example.com/reqfuse/pkg/analysis"
)

const (
	defaultWidth = 120
	minWidth     = 40
	// minTextWidth is the room that the requirement keeps; lesser columns go first.
	minTextWidth = 32
	gutter       = "  "
)

// Table prints a line for each row, within width terminal cells; 0 means that
// the width is unknown. A single requirement is shown in full.
func (r *Report) Table(w io.Writer, width int) error {
	if width <= 0 {
		width = defaultWidth
	}
	width = max(width, minWidth)
	return buffered(w, func(w *bufio.Writer) error {
		if e, ok := r.only(); ok {
			writeDetail(w, e, width)
		} else {
			r.writeTable(w, width)
		}
		return nil
	})
}

// only returns the one row that was not skipped, if there is just one.
func (r *Report) only() (only entry, found bool) {
	for _, e := range r.entries {
		if e.Status == statusSkipped {
			continue
		}
		if found {
			return entry{}, false
		}
		only, found = e, true
	}
	return only, found
}

type tableColumn struct {
	title string
	// width is the most that the column may take, and after layout what it takes.
	width int
	// from is the narrowest terminal that shows the column.
	from int
	cell func(entry) string
}

// layout sizes the columns to their content and gives the rest to the last.
func (r *Report) layout(width int) []tableColumn {
	var columns []tableColumn
	room := width
	for _, c := range []tableColumn{
		{"ID", min(16, width/5), 0, entry.label},
		{"TIER", 8, 0, tierOrStatus},
		{"SCORE", 5, 0, analysed(func(a *analysis.Analysis) string { return strconv.Itoa(a.Score) })},
		{"TYPE", 16, 70, analysed(mainType)},
		{"FINDINGS", max(18, width/6), 96, analysed(offenders)},
	} {
		need := len(c.title)
		for _, e := range r.entries {
			if need = max(need, uniseg.StringWidth(inert(c.cell(e)))); need >= c.width {
				break
			}
		}
		c.width = min(c.width, need)
		if left := room - c.width - len(gutter); c.from == 0 || width >= c.from && left >= minTextWidth {
			columns, room = append(columns, c), left
		}
	}
	return append(columns, tableColumn{title: "REQUIREMENT", width: room, cell: textOrMessage})
}

func (r *Report) writeTable(w io.Writer, width int) {
	columns := r.layout(width)
	line := func(cell func(tableColumn) string) {
		cells := each(columns, func(c tableColumn) string { return fit(inert(cell(c)), c.width) })
		fmt.Fprintln(w, strings.TrimRight(strings.Join(cells, gutter), " "))
	}
	line(func(c tableColumn) string { return c.title })
	for _, e := range r.entries {
		line(func(c tableColumn) string { return c.cell(e) })
	}
}

// analysed makes a cell that is empty for a row without an analysis.
func analysed(cell func(*analysis.Analysis) string) func(entry) string {
	return func(e entry) string {
		if e.Analysis == nil {
			return ""
		}
		return cell(e.Analysis)
	}
}

func tierOrStatus(e entry) string {
	if e.Analysis == nil {
		return string(e.Status)
	}
	return string(e.Tier)
}

// mainType names the main quality of a quality requirement, which says more
// than "quality" does.
func mainType(a *analysis.Analysis) string {
	if a.Type == analysis.TypeQuality && len(a.Qualities) > 0 {
		return string(a.Qualities[0])
	}
	return string(a.Type)
}

func offenders(a *analysis.Analysis) string {
	return strings.Join(each(faults(a), func(f analysis.Finding) string { return cmp.Or(f.Words, f.Rule) }), ", ")
}

func textOrMessage(e entry) string {
	if e.Analysis == nil && e.Message != "" {
		return "(" + e.Message + ") " + e.headline()
	}
	return e.headline()
}

// writeDetail prints all that is known of one requirement.
func writeDetail(w io.Writer, e entry, width int) {
	const margin = 13
	field := func(name string, values ...string) {
		for _, value := range values {
			if value == "" {
				continue
			}
			bullet, indent := "", ""
			if len(values) > 1 {
				bullet, indent = "- ", "  "
			}
			for _, line := range wrap(inert(value), width-margin-len(bullet)) {
				fmt.Fprintf(w, "%-*s%s%s\n", margin, name, bullet, line)
				name, bullet = "", indent
			}
		}
	}
	field("ID", e.Ref)
	field("Requirement", e.headline())
	field("Status", outcome(e))
	field("Message", e.Message)
	a := e.Analysis
	if a == nil {
		return
	}
	field("Kind", string(a.Kind))
	field("Type", string(a.Type))
	field("Qualities", strings.Join(qualityNames(a), ", "))
	field("Domain", string(a.Domain))
	field("Users", strings.Join(a.Users, ", "))
	field("Functions", a.Functions...)
	field("Scenarios", a.Scenarios...)
	field("Score", strconv.Itoa(a.Score)+" of 100")
	field("Findings", each(a.Findings, describe)...)
	field("Questions", a.Questions...)
	field("Suggested", a.Suggested...)
	if a.Outline != "" {
		fmt.Fprintln(w)
		writeIndented(w, a.Outline, width)
	}
}

// outcome says what answered and, if it was not the model, why.
func outcome(e entry) string {
	s := string(e.Status)
	if e.Analysis != nil {
		s += ", tier " + string(e.Tier)
	}
	if e.Model != "" {
		s += " (" + e.Model + ")"
	}
	if e.Reason != "" {
		s += ", reason " + string(e.Reason)
	}
	if e.Provisional {
		s += ", provisional"
	}
	return s
}

// writeIndented wraps each line of text and keeps the indent of nested lists.
func writeIndented(w io.Writer, text string, width int) {
	for line := range strings.Lines(text) {
		indent := strings.Repeat(" ", min(len(line)-len(strings.TrimLeft(line, " ")), width/2))
		hang := ""
		for _, part := range wrap(inert(line), width-len(indent)-len(gutter)) {
			fmt.Fprintln(w, indent+hang+part)
			hang = gutter
		}
	}
}
