package score

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"example.com/reqfuse/pkg/analysis"
)

func TestRead(t *testing.T) {
	got, err := Read(strings.NewReader("\ufeff" + `{"text":"a","label":"PE","id":1}` + "\r\n\n" +
		`{"text":"b","label":" Look and feel","domain":"IoT"}` + "\n" +
		`{"text":"c","label":"fq","persona":["p","q"],"action":"do","entity":[]}`))
	want := []Case{
		{Text: "a", Type: analysis.TypeQuality, Quality: "performance"},
		{Text: "b", Type: analysis.TypeQuality, Quality: "look_and_feel", Domain: "iot"},
		{Text: "c", Type: analysis.TypeBoth, Persona: "p", Action: "do"},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestReadNamesTheMistake(t *testing.T) {
	for input, want := range map[string]string{
		"":                                  "no line has a label",
		`{"text":"a"}`:                      "no line has a label",
		"\ntext,label":                      "line 2: want an object",
		`{"label":"F"}`:                     `line 1: "text" is missing`,
		`{"text":"a","label":"X"}`:          `label "X" is unknown`,
		`{"text":"a","domain":"space"}`:     `domain "space" is unknown`,
		"{\"text\":\"\xb5\"}":               "not UTF-8",
		strings.Repeat("a", maxLineBytes+1): "line 1 is longer than 1 MiB",
	} {
		if _, err := Read(strings.NewReader(input)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", input, err, want)
		}
	}
}

func TestScore(t *testing.T) {
	story := Case{Persona: "site admin", Action: "ban", Entity: "member"}
	secure := Case{Type: analysis.TypeQuality, Quality: "security"}
	report := Score(
		[]Case{{Type: analysis.TypeFunctional, Domain: "iot"}, secure, secure, story, story, {Type: analysis.TypeNone}},
		[]*analysis.Analysis{
			{Type: analysis.TypeBoth, Domain: "iot"},
			{Type: analysis.TypeQuality, Qualities: []analysis.Quality{"security"}},
			{Type: analysis.TypeBoth, Qualities: []analysis.Quality{"legal", "security"}},
			{Users: []string{"a Site Admin"}, Functions: []string{"warn", "ban a member for a week"}},
			{Users: []string{"admin"}, Functions: []string{"ban a member for a whole week", "ban members"}},
		})
	var out strings.Builder
	if err := report.Write(&out); err != nil {
		t.Fatal(err)
	}
	const want = `6 rows, 1 without an answer (counted as wrong)

measure                    right  accuracy  95% interval  commonest label
functional or not          2/4    0.500     0.15-0.85     0.750
main quality               1/2    0.500     0.09-0.91     1.000
domain                     1/1    1.000     0.21-1.00     1.000
story's user               1/2    0.500     0.09-0.91     -
story's action and object  1/2    0.500     0.09-0.91     -
`
	if out.String() != want {
		t.Errorf("got:\n%s", &out)
	}
}

func TestTheExampleExercisesEveryMeasure(t *testing.T) {
	data, err := os.ReadFile("../../examples/labelled.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	cases, err := Read(strings.NewReader(string(data)))
	if got := Score(cases, nil).Measures; err != nil || len(got) != len(measures()) {
		t.Errorf("got %+v, %v", got, err)
	}
}
