package report

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/reqfuse/pkg/jobs"
)

// Tally accounts for every row: Rows is the sum of Analysed, Skipped, Failed
// and Waiting.
type Tally struct {
	// Rows counts the rows of the input.
	Rows int `json:"rows"`
	// Analysed counts the rows that have an analysis, from any tier.
	Analysed int `json:"analysed"`
	// Skipped counts the rows that hold no requirement.
	Skipped int `json:"skipped"`
	// Failed counts the rows that could not be read or that nothing answered.
	Failed int `json:"failed"`
	// Waiting counts the rows that have no result yet.
	Waiting int `json:"waiting"`
	// Provisional counts the analysed rows that a model will answer again.
	Provisional int `json:"provisional"`
	// ByTier counts analysed and failed rows; the failed are under "none".
	ByTier map[jobs.Tier]int `json:"by_tier"`
	// ByReason counts the rows that are degraded or failed.
	ByReason map[jobs.Reason]int `json:"by_reason"`
	// Usage is the tokens and cost. A result that rows share counts once.
	jobs.Usage `json:"usage"`
}

// Tally counts the rows and adds up the cost.
func (r *Report) Tally() Tally {
	t := Tally{Rows: len(r.Backlog.Rows), ByTier: map[jobs.Tier]int{}, ByReason: map[jobs.Reason]int{}}
	paid := map[*jobs.Result]bool{}
	for _, e := range r.entries {
		switch e.Status {
		case statusSkipped:
			t.Skipped++
			continue
		case statusPending:
			t.Waiting++
			continue
		case jobs.StatusFailed:
			t.Failed++
		default:
			t.Analysed++
		}
		t.ByTier[e.Tier]++
		if e.Reason != "" {
			t.ByReason[e.Reason]++
		}
		if e.Provisional {
			t.Provisional++
		}
		if e.Usage != (jobs.Usage{}) && !paid[e.Result] {
			paid[e.Result] = true
			t.Add(e.Usage)
		}
	}
	return t
}

// String is the closing count, on one line, such as
//
//	12 rows: 11 analysed (9 model, 2 template), 1 skipped. Reasons: 2 breaker_open.
func (t Tally) String() string {
	var b strings.Builder
	noun := "rows"
	if t.Rows == 1 {
		noun = "row"
	}
	fmt.Fprintf(&b, "%d %s: %d analysed", t.Rows, noun, t.Analysed)
	clause := func(format string, n int) {
		if n > 0 {
			fmt.Fprintf(&b, format, n)
		}
	}
	answering := jobs.Tiers[:len(jobs.Tiers)-1]
	if tiers := counted(answering, t.ByTier); tiers != "" {
		fmt.Fprintf(&b, " (%s)", tiers)
	}
	clause(", %d failed", t.Failed)
	clause(", %d skipped", t.Skipped)
	clause(", %d waiting", t.Waiting)
	b.WriteString(".")
	if reasons := counted(jobs.Reasons, t.ByReason); reasons != "" {
		fmt.Fprintf(&b, " Reasons: %s.", reasons)
	}
	clause(" %d provisional.", t.Provisional)
	if t.InputTokens+t.OutputTokens > 0 {
		fmt.Fprintf(&b, " Tokens: %d in, %d out.", t.InputTokens, t.OutputTokens)
	}
	if t.Cost > 0 {
		fmt.Fprintf(&b, " Cost: %s.", money(t.Cost))
	}
	return b.String()
}

// counted lists the counts that are not zero, in the order of keys.
func counted[K ~string](keys []K, counts map[K]int) string {
	var parts []string
	for _, k := range keys {
		if counts[k] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[k], k))
		}
	}
	return strings.Join(parts, ", ")
}

// money has no currency sign, since prices have none, and enough decimals to
// show the cost of one call.
func money(cost float64) string {
	decimals := 2
	for limit := 0.1; cost > 0 && cost < limit && decimals < 8; limit /= 10 {
		decimals++
	}
	return strconv.FormatFloat(cost, 'f', decimals, 64)
}
