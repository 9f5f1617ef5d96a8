package report

import (
	"cmp"
	"slices"

	"example.com/reqfuse/internal/similar"
	"example.com/reqfuse/pkg/analysis"
)

// The sections show the start of each list; the table's filters reach the rest.
const (
	mostFixes  = 10
	mostGroups = 10
	mostQuotes = 3 // rows quoted for one group
)

const fullScore = 100

// quote is a row as a section cites it.
type quote struct {
	Label string
	Text  marked
}

// fix is a row whose wording needs work.
type fix struct {
	quote
	Score    int
	Findings []analysis.Finding
	Question string
}

// wording sums up the scores.
type wording struct {
	// Average is rounded down, so that 100 means that no row has a fault.
	Average int
	// Faulty counts the rows that score below 100.
	Faulty int
	// Fixes are the worst of those, each text once.
	Fixes []fix
}

func (r *Report) wording(w words) wording {
	var faulty []entry
	sum, analysed := 0, 0
	for _, e := range r.entries {
		if e.Analysis != nil {
			sum, analysed = sum+e.Analysis.Score, analysed+1
			if e.Analysis.Score < fullScore {
				faulty = append(faulty, e)
			}
		}
	}
	slices.SortStableFunc(faulty, func(a, b entry) int { return a.Analysis.Score - b.Analysis.Score })
	out := wording{Average: sum / max(analysed, 1), Faulty: len(faulty)}
	shown := map[string]bool{}
	for _, e := range faulty {
		if len(out.Fixes) == mostFixes {
			break
		}
		if key := cmp.Or(e.Text, e.ID); !shown[key] {
			shown[key] = true
			a := e.Analysis
			q := quote{e.label(), markFindings(e.gist(), a.Findings).excerpt()}
			out.Fixes = append(out.Fixes, fix{q, a.Score, a.Findings, question(a, w)})
		}
	}
	return out
}

// question is the analysis's first, or else one about its first finding.
func question(a *analysis.Analysis, w words) string {
	switch {
	case len(a.Questions) > 0:
		return a.Questions[0]
	case len(a.Findings) > 0 && a.Findings[0].Words != "":
		return w.say("ask.words", a.Findings[0].Words)
	default:
		return w.say("ask.test")
	}
}

// group is a set of rows that are alike.
type group struct {
	// Kind is identical, alike, number, negation or both.
	Kind string
	// Number tells the group from others, from 1.
	Number int
	Quotes []quote
	// More counts the rows that are not quoted.
	More int
	rows []int
}

// likeness holds the groups of rows that repeat or contradict each other.
type likeness struct {
	Conflicts, Duplicates groups
}

type groups struct {
	// Tag is the filter that shows all the groups' rows.
	Tag string
	All []group
	// Shown are the first groups, which alone have Quotes.
	Shown []group
}

func (r *Report) likeness() likeness {
	texts := make([]string, len(r.Backlog.Rows))
	for i := range texts {
		texts[i] = r.Backlog.Rows[i].Text
	}
	found := similar.Find(texts)
	var conflicts, duplicates []group
	for _, c := range found.Conflicts {
		kind := "number"
		if c.Negation && c.Number {
			kind = "both"
		} else if c.Negation {
			kind = "negation"
		}
		conflicts = append(conflicts, group{Kind: kind, rows: c.Rows})
	}
	for _, rows := range found.Duplicates {
		kind := "identical"
		if slices.ContainsFunc(rows, func(i int) bool { return texts[i] != texts[rows[0]] }) {
			kind = "alike"
		}
		duplicates = append(duplicates, group{Kind: kind, rows: rows})
	}
	// A pair that disagrees is likelier to be a mistake than a numbered series.
	slices.SortStableFunc(conflicts, func(a, b group) int { return len(a.rows) - len(b.rows) })
	// Exact repeats, the surest, come first.
	slices.SortStableFunc(duplicates, func(a, b group) int {
		return cmp.Or(cmp.Compare(b.Kind, a.Kind), len(b.rows)-len(a.rows))
	})
	return likeness{r.quoted("conflict", conflicts), r.quoted("duplicate", duplicates)}
}

// quoted numbers the groups and quotes the first of them, each row with the
// words highlighted in which it differs from the group's first.
func (r *Report) quoted(name string, all []group) groups {
	for i := range all {
		all[i].Number = i + 1
	}
	shown := all[:min(len(all), mostGroups)]
	for i := range shown {
		g := &shown[i]
		rows := g.rows[:min(len(g.rows), mostQuotes)]
		g.More = len(g.rows) - len(rows)
		for j, row := range rows {
			other := rows[0]
			if j == 0 {
				other = rows[1]
			}
			e := r.entry(row)
			text := mark(e.Text, similar.Differences(e.Text, r.Backlog.Rows[other].Text))
			g.Quotes = append(g.Quotes, quote{e.label(), text.excerpt()})
		}
	}
	return groups{Tag: "show:" + name, All: all, Shown: shown}
}

// cause is a reason why rows have no answer from their model.
type cause struct {
	Status, Text string
	Count        int
	// Labels name the first of the rows.
	Labels []string
}

// causes lists why rows failed, were skipped or fell back, the commonest first.
func (r *Report) causes(w words) []*cause {
	const mostCauses, mostLabels = 8, 5
	var causes []*cause
	index := map[[2]string]*cause{}
	for _, e := range r.entries {
		text := cmp.Or(e.Skipped, e.Failed)
		if text == "" && e.Reason != "" {
			text = w.name("reason", string(e.Reason))
		}
		if text == "" {
			continue
		}
		key := [2]string{tierOrStatus(e), text}
		if index[key] == nil {
			index[key] = &cause{Status: key[0], Text: text}
			causes = append(causes, index[key])
		}
		c := index[key]
		if c.Count++; c.Count <= mostLabels {
			c.Labels = append(c.Labels, e.label())
		}
	}
	slices.SortStableFunc(causes, func(a, b *cause) int { return b.Count - a.Count })
	return causes[:min(len(causes), mostCauses)]
}
