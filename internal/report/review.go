package report

import (
	"cmp"
	"slices"

	"example.com/reqfuse/pkg/jobs"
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
	Faults   []fault
	Question string
}

// fault is all that one rule found in a row.
type fault struct {
	Rule, Hint string
	Words      []string
}

func newFix(e entry, w words) fix {
	findings := faults(e.Analysis)
	out := fix{quote: quote{e.label(), markFindings(e.gist(), findings).excerpt()}, Score: e.Analysis.Score}
	for _, f := range findings {
		i := slices.IndexFunc(out.Faults, func(seen fault) bool { return seen.Rule == f.Rule })
		if i < 0 {
			i, out.Faults = len(out.Faults), append(out.Faults, fault{Rule: f.Rule, Hint: f.Hint})
		}
		if f.Words != "" {
			out.Faults[i].Words = append(out.Faults[i].Words, f.Words)
		}
	}
	switch {
	case len(e.Analysis.Questions) > 0:
		out.Question = e.Analysis.Questions[0]
	case len(findings) > 0 && findings[0].Words != "":
		out.Question = w.say("ask.words", findings[0].Words)
	default:
		out.Question = w.say("ask.test")
	}
	return out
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
			shown[key], out.Fixes = true, append(out.Fixes, newFix(e, w))
		}
	}
	return out
}

// cause is a reason why rows have no answer from their model.
type cause struct {
	Status, Text string
	Count        int
	// Labels name the first of the rows.
	Labels []string
}

// causes lists why rows failed, were skipped or fell back, in that order.
func (r *Report) causes(w words) []*cause {
	const mostCauses, mostLabels = 12, 3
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
	// The tier of a row that fell back is not in this list, so it ranks lowest.
	gravity := []string{string(statusSkipped), string(jobs.StatusFailed)}
	slices.SortStableFunc(causes, func(a, b *cause) int {
		return cmp.Or(slices.Index(gravity, b.Status)-slices.Index(gravity, a.Status), b.Count-a.Count)
	})
	return causes[:min(len(causes), mostCauses)]
}
