package report

import (
	"bufio"
	"encoding/json"
	"slices"
	"strconv"

	"example.com/reqfuse/pkg/analysis"
)

// pageRow is a row of the page's table. The script draws a page of rows at a
// time from these, which keeps the document small at any number of rows.
// Numbers other than the score are indexes into the page's phrases.
type pageRow struct {
	Label string `json:"id"`
	Text  marked `json:"text"`
	Score *int   `json:"score,omitempty"`
	Tags  []int  `json:"tags"`
	// Fields are what an opened row shows: each a name, then its values.
	Fields [][]int `json:"fields,omitempty"`
	// Note says why the row has no analysis.
	Note string `json:"note,omitempty"`
}

// phrasebook stores once the hints, questions and tags that rows repeat.
type phrasebook struct {
	index map[string]int
	list  []string
}

func (p *phrasebook) add(phrase string) int {
	i, ok := p.index[phrase]
	if !ok {
		i = len(p.list)
		p.index[phrase], p.list = i, append(p.list, phrase)
	}
	return i
}

// writeRows writes the table's data as JSON. The encoder escapes "<", so no
// text can end the script element that holds it.
func (r *Report) writeRows(w *bufio.Writer, words words, alike likeness) error {
	book := &phrasebook{index: map[string]int{}, list: []string{}}
	groupTags := map[int][]int{}
	for _, gs := range []groups{alike.Conflicts, alike.Duplicates} {
		for _, g := range gs.All {
			all, one := book.add(gs.Tag), book.add(gs.Tag+":"+strconv.Itoa(g.Number))
			for _, row := range g.rows {
				groupTags[row] = append(groupTags[row], all, one)
			}
		}
	}
	// A document's skipped passages are in this column. Other columns may name people.
	prose := slices.Index(r.Backlog.Columns, "text")
	enc := json.NewEncoder(w)
	_, _ = w.WriteString(`{"rows":[`)
	for i, e := range r.entries {
		if i > 0 {
			_ = w.WriteByte(',')
		}
		row := newPageRow(e, words, book)
		row.Tags = append(row.Tags, groupTags[i]...)
		if e.Status == statusSkipped && prose >= 0 && prose < len(e.Cells) {
			row.Text = marked{e.Cells[prose]}
		}
		if err := enc.Encode(&row); err != nil {
			return err
		}
	}
	_, _ = w.WriteString(`],"phrases":`)
	if err := enc.Encode(book.list); err != nil {
		return err
	}
	return w.WriteByte('}')
}

func newPageRow(e entry, w words, book *phrasebook) pageRow {
	row := pageRow{Label: e.label(), Text: marked{e.gist()}}
	for _, t := range e.tags() {
		row.Tags = append(row.Tags, book.add(t.String()))
	}
	a := e.Analysis
	if a == nil {
		row.Note = e.Message
		return row
	}
	row.Text, row.Score = markFindings(e.gist(), faults(a)), &a.Score
	if a.Score < fullScore {
		row.Tags = append(row.Tags, book.add("show:faulty"))
	}
	field := func(name string, values ...string) {
		if len(values) == 0 || values[0] == "" {
			return
		}
		f := append(make([]int, 0, len(values)+1), book.add(w.say(name)))
		for _, v := range values {
			f = append(f, book.add(v))
		}
		row.Fields = append(row.Fields, f)
	}
	field("field.findings", each(a.Findings, func(f analysis.Finding) string {
		f.Rule = w.name(byRule, f.Rule)
		return describe(f)
	})...)
	field("field.questions", a.Questions...)
	field("field.functions", a.Functions...)
	field("field.users", a.Users...)
	field("field.scenarios", a.Scenarios...)
	field("field.suggested", a.Suggested...)
	if a.Domain != "unknown" {
		field("field.domain", w.name("domain", a.Domain))
	}
	field("field.model", e.Model)
	field("field.message", e.Message)
	return row
}
