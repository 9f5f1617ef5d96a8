package analysis

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

const (
	goodReply = `{"kind":"statement","type":"both","qualities":["performance"],"domain":"education",` +
		`"functions":["notify subscribed students"],"users":["students"],"scenarios":["When a seat opens"],` +
		`"suggested":[],"questions":["Within how many seconds?"]}`
	decoy = `{"kind":"idea","type":"none"}`
)

func TestParseRepairs(t *testing.T) {
	var want Analysis
	if err := json.Unmarshal([]byte(goodReply), &want); err != nil {
		t.Fatal(err)
	}
	edited := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(goodReply) }
	for name, reply := range map[string]string{
		"clean":                 goodReply,
		"fence":                 "```json\n" + goodReply + "\n```",
		"prose":                 "Sure {here} it is: " + goodReply + " Anything else? {",
		"reasoning":             "<think>maybe " + edited("both", "none") + "</think>\n" + goodReply,
		"reasoning, unbalanced": `<THINK>start with {"kind": "id</THINK>` + goodReply,
		"only the closing tag":  "maybe " + decoy + "</think>" + goodReply,
		"decoy before":          "Like " + decoy + ": " + goodReply,
		"decoy after":           goodReply + "\nnot " + decoy,
		"wrapped":               `{"analysis":` + goodReply + `}`,
		"letter case":           edited(`"kind":"statement"`, `"Kind":" Statement"`, "both", "BOTH", "performance", "Performance"),
		"missing list":          edited(`"suggested":[],`, ""),
		"null list":             edited(`[]`, "null"),
		"string for a list":     edited(`["students"]`, `"students"`),
		"blanks and repeats":    edited(`["students"]`, `["students"," ","students\n"]`),
		"unknown quality":       edited(`["performance"]`, `["speed","performance","performance"]`),
		"fields of ours":        edited(`{`, `{"score":7,"lang":"zh","findings":[{"rule":"x"}],"outline":"x","more":{},`),
	} {
		if got, err := Parse(StepAnalyse, reply); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestParseKeepsMarkupInsideStrings(t *testing.T) {
	const phrase = "strip </think> and ``` and }"
	object := `{"kind":"story","type":"functional","domain":"space","qualities":["Look and feel"],"functions":["` + phrase + `"]}`
	for _, reply := range []string{object, "```json\n" + object + "\n```", "<think>hm</think>" + object} {
		got, err := Parse(StepAnalyse, reply)
		if err != nil || first(got.Functions) != phrase || got.Domain != "unknown" || first(got.Qualities) != "look_and_feel" {
			t.Errorf("%s: got %+v, %v", reply, got, err)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for _, tc := range []struct {
		step  Step
		reply string
		want  error
	}{
		{StepAnalyse, "", errNoObject},
		{StepAnalyse, "I cannot help with that.", errNoObject},
		{StepAnalyse, "{}", errNoObject},
		{StepAnalyse, `{"type":"both"}`, errKind},
		{StepAnalyse, `{"kind":"epic","type":"both"}`, errKind},
		{StepClassify, `{"kind":"idea"}`, errType},
		{StepAnalyse, `{"kind":"idea","type":"both","users":[1]}`, errMalformed},
		{StepAnalyse, goodReply[:80], errCutOff},
		{StepAnalyse, decoy + " no: " + goodReply[:80], errCutOff},
		{StepAnalyse, decoy + " no: " + strings.Replace(goodReply, "both", "some", 1), errType},
		{StepAnalyse, "<think>" + goodReply, errCutOff},
		{StepAnalyse, "<think>" + goodReply + "</think>Sorry.", errNoObject},
		{StepAnalyse, strings.Repeat(`{"a":`, 100_000), errMalformed},
		{StepExtract, decoy, errNoLists},
		{StepDraft, `{"outline":" "}`, errNoOutline},
	} {
		if _, err := Parse(tc.step, tc.reply); !errors.Is(err, tc.want) {
			t.Errorf("%.60q: got %v, want %v", tc.reply, err, tc.want)
		}
	}
}

func TestParseReturnsOnlyTheStepsFields(t *testing.T) {
	reply := strings.Replace(goodReply, "{", `{"outline":"# A\n\nb",`, 1)
	classified, _ := Parse(StepClassify, reply)
	extracted, _ := Parse(StepExtract, reply)
	drafted, _ := Parse(StepDraft, reply)
	if classified.Kind == "" || classified.Users != nil || extracted.Kind != "" || extracted.Users == nil ||
		!reflect.DeepEqual(drafted, Analysis{Outline: "# A\n\nb"}) {
		t.Errorf("got %+v, %+v and %+v", classified, extracted, drafted)
	}
}

func TestParseBoundsAResult(t *testing.T) {
	var long list
	for i := range 100 {
		long = append(long, string(rune('一'+i))+strings.Repeat("<", 2000))
	}
	reply, _ := json.Marshal(wire[list]{KindIdea, TypeBoth, nil, "", long, long, long, long, long, strings.Repeat("<", 100_000)})
	an, err := Parse(StepAnalyse, string(reply))
	draft, draftErr := Parse(StepDraft, string(reply))
	an.Take(StepDraft, &draft)
	if out, _ := json.Marshal(an); err != nil || draftErr != nil || len(out) > 400<<10 {
		t.Errorf("%d bytes, %v, %v", len(out), err, draftErr)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{goodReply, "<think>" + decoy + "</think>```" + goodReply, `{"users":"\ud800"}`, "{\"kind\":\"\xff\\"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		an, err := Parse(StepAnalyse, reply)
		if err != nil {
			return
		}
		out, _ := json.Marshal(an)
		again, err := Parse(StepAnalyse, string(out))
		if err != nil || !reflect.DeepEqual(an, again) || !utf8.ValidString(strings.Join(an.Functions, "")) {
			t.Errorf("%+v came back as %+v, %v", an, again, err)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for b.Loop() {
		if _, err := Parse(StepAnalyse, goodReply); err != nil {
			b.Fatal(err)
		}
	}
}
