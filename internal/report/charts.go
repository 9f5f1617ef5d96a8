package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/reqfuse/pkg/analysis"
	"example.com/reqfuse/pkg/jobs"
)

// The facets by which rows are counted in charts and filtered in the table.
const (
	byTier    = "tier" // or, for a row with no analysis, its status
	byType    = "type"
	byQuality = "quality"
	byRule    = "rule"
	byRole    = "role"
)

// tag is one value of a facet.
type tag struct{ facet, value string }

func (t tag) String() string { return t.facet + ":" + t.value }

// tags lists the values that a row has, each once.
func (e entry) tags() []tag {
	tags := []tag{{byTier, tierOrStatus(e)}}
	add := func(facet, value string) {
		if t := (tag{facet, value}); value != "" && !slices.Contains(tags, t) {
			tags = append(tags, t)
		}
	}
	if a := e.Analysis; a != nil {
		add(byType, string(a.Type))
		for _, q := range a.Qualities {
			add(byQuality, string(q))
		}
		for _, f := range a.Findings {
			add(byRule, f.Rule)
		}
		for _, user := range a.Users {
			add(byRole, strings.ToLower(user))
		}
	}
	return tags
}

// chart counts rows by one facet.
type chart struct {
	Facet string
	Bars  []bar
	// Options are what the table's filter offers: the bars, and more of a long list.
	Options []bar
	// Others counts the values that have no bar.
	Others int
}

type bar struct {
	Tag, Value, Label string
	Count             int
	// Share is of all the rows in the chart's scope, for the reader.
	Share string
	// Length is a percentage of the longest bar. Start and Width place the bar
	// in a stack of all of them.
	Length, Start, Width float64
}

type charts struct {
	Tiers, Types, Qualities, Rules, Roles chart
	// Uncovered names the quality areas that no row mentions.
	Uncovered []string
}

func (r *Report) charts(w words, t Tally) charts {
	counts := map[string]map[string]int{byTier: {}, byType: {}, byQuality: {}, byRule: {}, byRole: {}}
	spelling := map[string]string{} // of each role, as first written
	for _, e := range r.entries {
		for _, t := range e.tags() {
			counts[t.facet][t.value]++
		}
		if e.Analysis != nil {
			for _, user := range e.Analysis.Users {
				key := strings.ToLower(user)
				spelling[key] = cmp.Or(spelling[key], user)
			}
		}
	}
	build := func(facet string, order []string, total int) chart {
		return newChart(facet, order, counts[facet], total, func(value string) string {
			if facet == byRole {
				return spelling[value]
			}
			return w.name(facet, value)
		})
	}
	tiers := append(each(jobs.Tiers, func(t jobs.Tier) string { return string(t) }),
		string(jobs.StatusFailed), string(statusPending), string(statusSkipped))
	c := charts{
		Tiers:     build(byTier, tiers, t.Rows),
		Types:     build(byType, mostFirst(counts[byType]), t.Analysed),
		Qualities: build(byQuality, mostFirst(counts[byQuality]), t.Analysed),
		Rules:     build(byRule, mostFirst(counts[byRule]), t.Analysed),
		Roles:     build(byRole, mostFirst(counts[byRole]), t.Analysed),
	}
	for _, q := range analysis.Qualities {
		if counts[byQuality][string(q)] == 0 {
			c.Uncovered = append(c.Uncovered, q.Label(w.lang))
		}
	}
	return c
}

// Filters lists the charts in the order of the table's filters.
func (c charts) Filters() []chart { return []chart{c.Tiers, c.Types, c.Qualities, c.Rules, c.Roles} }

func newChart(facet string, order []string, counts map[string]int, total int, label func(string) string) chart {
	const mostBars, mostOptions = 11, 100
	c, longest, start := chart{Facet: facet}, 0, 0.0
	for _, n := range counts {
		longest = max(longest, n)
	}
	for _, value := range order[:min(len(order), mostOptions)] {
		if n := counts[value]; n > 0 {
			b := bar{
				Tag: tag{facet, value}.String(), Value: value, Label: label(value), Count: n, Share: share(n, total),
				Length: max(1, percent(n, longest)), Start: start, Width: percent(n, total),
			}
			c.Options, start = append(c.Options, b), start+b.Width
		}
	}
	c.Bars = c.Options[:min(len(c.Options), mostBars)]
	c.Others = len(counts) - len(c.Bars)
	return c
}

func mostFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], strings.Compare(a, b))
	})
}

func percent(n, total int) float64 { return 100 * float64(n) / float64(max(total, 1)) }

// share never rounds some to none, or most to all.
func share(n, total int) string {
	switch p := percent(n, total); {
	case n > 0 && p < 1:
		return "<1%"
	case n < total && p > 99:
		return ">99%"
	default:
		return fmt.Sprintf("%.0f%%", p)
	}
}
