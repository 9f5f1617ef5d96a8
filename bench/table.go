package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A table gathers the runs of each row, and prints their medians and ranges as Markdown.
type table struct {
	labels  []string // headings of the columns that name a row
	figures []string // headings of the measured columns
	// ratio, if set, heads a last column: the first row's first figure over each row's.
	ratio string

	mu   sync.Mutex
	rows []*row
}

type row struct {
	labels []string
	runs   [][]float64
}

// row finds or appends a row. Rows print in the order of their first mention.
func (t *table) row(labels ...string) *row {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, r := range t.rows {
		if slices.Equal(r.labels, labels) {
			return r
		}
	}
	t.rows = append(t.rows, &row{labels: labels})
	return t.rows[len(t.rows)-1]
}

// add takes one run's figures; NaN stands for one that does not apply.
func (r *row) add(figures ...float64) { r.runs = append(r.runs, figures) }

// sorted returns a figure's value in each run that has it.
func (r *row) sorted(figure int) (values []float64) {
	for _, run := range r.runs {
		if !math.IsNaN(run[figure]) {
			values = append(values, run[figure])
		}
	}
	slices.Sort(values)
	return values
}

func (r *row) median(figure int) float64 { return percentile(r.sorted(figure), 50) }

func (r *row) cell(figure int) string {
	values, median := r.sorted(figure), number(r.median(figure))
	if len(values) == 0 || values[0] == values[len(values)-1] {
		return median
	}
	return fmt.Sprintf("%s (%s to %s)", median, number(values[0]), number(values[len(values)-1]))
}

func (t *table) print() {
	if !slices.ContainsFunc(t.rows, func(r *row) bool { return len(r.runs) > 0 }) {
		return
	}
	line := func(cells []string) { fmt.Println("|", strings.Join(cells, " | "), "|") }
	head := slices.Concat(t.labels, []string{"Runs"}, t.figures)
	if t.ratio != "" {
		head = append(head, t.ratio)
	}
	line(head)
	fmt.Println("|" + strings.Repeat("---|", len(t.labels)) + strings.Repeat("--:|", len(head)-len(t.labels)))
	for _, r := range t.rows {
		cells := slices.Concat(r.labels, []string{strconv.Itoa(len(r.runs))})
		for i := range t.figures {
			cells = append(cells, r.cell(i))
		}
		if t.ratio != "" {
			cells = append(cells, number(t.rows[0].median(0)/r.median(0)))
		}
		line(cells)
	}
	fmt.Println()
}

// percentile interpolates between the nearest values. It is NaN for none.
func percentile(sorted []float64, p float64) float64 {
	if len(sorted) == 0 {
		return math.NaN()
	}
	whole, part := math.Modf(p / 100 * float64(len(sorted)-1))
	low := int(whole)
	return sorted[low] + part*(sorted[min(low+1, len(sorted)-1)]-sorted[low])
}

// number gives three digits or the whole part, whichever is more.
func number(v float64) string {
	switch size := math.Abs(v); {
	case math.IsNaN(v) || math.IsInf(v, 0):
		return "n/a"
	case size >= 1000:
		return count(int(math.Round(v)))
	case size >= 100 || v == math.Trunc(v):
		return fmt.Sprintf("%.0f", v)
	case size >= 10:
		return fmt.Sprintf("%.1f", v)
	case size >= 1:
		return fmt.Sprintf("%.2f", v)
	default:
		return fmt.Sprintf("%.3f", v)
	}
}

func count(n int) string {
	if n > -1000 && n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", count(n/1000), max(n, -n)%1000)
}
