package report

import (
	"cmp"
	"slices"

	"example.com/reqfuse/internal/similar"
)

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
			text := mark(e.gist(), similar.Differences(e.gist(), r.entry(other).gist()))
			g.Quotes = append(g.Quotes, quote{e.label(), text.excerpt()})
		}
	}
	return groups{Tag: "show:" + name, All: all, Shown: shown}
}
