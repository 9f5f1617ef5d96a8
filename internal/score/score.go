package score

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"example.com/reqfuse/pkg/analysis"
)

// maxOtherWords is how much a function may hold beside the action and its object.
const maxOtherWords = 4

// Report is the outcome of scoring a file.
type Report struct {
	// Cases counts the rows, and Unanswered those with no analysis.
	Cases, Unanswered int
	// Measures has an entry for each thing that the file labels.
	Measures []Measure
}

// Measure is the accuracy on one kind of label.
type Measure struct {
	// Name says what was measured.
	Name string
	// Right of Total rows agreed with their label.
	Right, Total int
	// Commonest is how many rows the best constant answer would get right; it
	// is 0 where the answer is free text.
	Commonest int
}

// Accuracy is the share of rows that agreed with their label.
func (m Measure) Accuracy() float64 { return float64(m.Right) / float64(m.Total) }

// interval is the 95% Wilson score interval of the accuracy.
func (m Measure) interval() (low, high float64) {
	const z = 1.96
	n, p := float64(m.Total), m.Accuracy()
	centre, spread := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return max(0, (centre-spread)/(1+z*z/n)), (centre + spread) / (1 + z*z/n)
}

type measure struct {
	name    string
	applies func(Case) bool
	right   func(Case, *analysis.Analysis) bool
	class   func(Case) string // nil for free text
}

func measures() []measure {
	return []measure{
		{
			"functional or not",
			func(c Case) bool { return c.Type != "" },
			func(c Case, an *analysis.Analysis) bool { return functional(c.Type) == functional(an.Type) },
			func(c Case) string { return fmt.Sprint(functional(c.Type)) },
		}, {
			"main quality",
			func(c Case) bool { return c.Quality != "" },
			func(c Case, an *analysis.Analysis) bool { return slices.Index(an.Qualities, c.Quality) == 0 },
			func(c Case) string { return string(c.Quality) },
		}, {
			"domain",
			func(c Case) bool { return c.Domain != "" },
			func(c Case, an *analysis.Analysis) bool { return an.Domain == c.Domain },
			func(c Case) string { return string(c.Domain) },
		},
		{"story's user", func(c Case) bool { return c.Persona != "" }, namesPersona, nil},
		{"story's action and object", func(c Case) bool { return c.Action != "" && c.Entity != "" }, namesAction, nil},
	}
}

func functional(t analysis.Type) bool { return t == analysis.TypeFunctional || t == analysis.TypeBoth }

func namesPersona(c Case, an *analysis.Analysis) bool {
	return len(an.Users) > 0 && slices.Equal(withoutArticle(words(an.Users[0])), withoutArticle(words(c.Persona)))
}

func withoutArticle(w []string) []string {
	if len(w) > 1 && (w[0] == "a" || w[0] == "an" || w[0] == "the") {
		return w[1:]
	}
	return w
}

func namesAction(c Case, an *analysis.Analysis) bool {
	want := words(c.Action + " " + c.Entity)
	return slices.ContainsFunc(an.Functions, func(phrase string) bool {
		got := words(phrase)
		missing := slices.ContainsFunc(want, func(w string) bool { return !slices.Contains(got, w) })
		others := slices.DeleteFunc(got, func(w string) bool { return slices.Contains(want, w) })
		return !missing && len(others) <= maxOtherWords
	})
}

// words cuts s into words in lower case. A Han character counts as one.
func words(s string) []string {
	var spaced strings.Builder
	for _, r := range strings.ToLower(s) {
		if unicode.Is(unicode.Han, r) {
			spaced.WriteString(" " + string(r) + " ")
		} else {
			spaced.WriteRune(r)
		}
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Score compares got[i] with cases[i]. A nil or missing analysis counts as wrong.
func Score(cases []Case, got []*analysis.Analysis) Report {
	answers := make([]*analysis.Analysis, len(cases))
	copy(answers, got)
	report := Report{Cases: len(cases)}
	for _, an := range answers {
		if an == nil {
			report.Unanswered++
		}
	}
	for _, m := range measures() {
		if result := m.take(cases, answers); result.Total > 0 {
			report.Measures = append(report.Measures, result)
		}
	}
	return report
}

func (m measure) take(cases []Case, answers []*analysis.Analysis) Measure {
	result, classes := Measure{Name: m.name}, map[string]int{}
	for i, c := range cases {
		if !m.applies(c) {
			continue
		}
		result.Total++
		if answers[i] != nil && m.right(c, answers[i]) {
			result.Right++
		}
		if m.class != nil {
			classes[m.class(c)]++
			result.Commonest = max(result.Commonest, classes[m.class(c)])
		}
	}
	return result
}

// Write prints the report as a table.
func (r Report) Write(w io.Writer) error {
	text := fmt.Sprintf("%d rows, %d without an answer (counted as wrong)\n\n", r.Cases, r.Unanswered)
	text += "measure\tright\taccuracy\t95% interval\tcommonest label\n"
	for _, m := range r.Measures {
		low, high := m.interval()
		baseline := "-"
		if m.Commonest > 0 {
			baseline = fmt.Sprintf("%.3f", float64(m.Commonest)/float64(m.Total))
		}
		text += fmt.Sprintf("%s\t%d/%d\t%.3f\t%.2f-%.2f\t%s\n", m.Name, m.Right, m.Total, m.Accuracy(), low, high, baseline)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(table, text); err != nil {
		return err
	}
	return table.Flush()
}
