package backlog

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func writeCSV(t *testing.T, sep rune, records [][]string) string {
	t.Helper()
	var out strings.Builder
	w := csv.NewWriter(&out)
	w.Comma = sep
	if err := w.WriteAll(records); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestCellsComeBackAsWritten(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"save", "导出", " ", ", ", "; ", `"`, "\n", "*", "<b>"}
	for range 200 {
		records := [][]string{{"id", "text", "owner"}}
		for i := range 1 + rng.IntN(5) {
			text := "it "
			for range rng.IntN(8) {
				text += pieces[rng.IntN(len(pieces))]
			}
			records = append(records, []string{fmt.Sprint("A-", i), text, " dev-1"})
		}
		data := writeCSV(t, rune(",;\t"[rng.IntN(3)]), records)
		b := mustRead(t, "a.csv", data, Options{})
		if !slices.EqualFunc(b.Rows, records[1:], func(r Row, want []string) bool { return slices.Equal(r.Cells, want) && r.Text == trim(want[1]) }) {
			t.Fatalf("%q gave %+v", data, b.Rows)
		}
	}
}

func TestBrokenQuoteCostsOneRow(t *testing.T) {
	texts := []string{"Save", `"Send, then close"`, `Fit 27"`, `"Say ""hi"""`}
	rng := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		data, broken := "id,text\n", rng.IntN(6)
		for i := range 6 {
			text := texts[rng.IntN(len(texts))]
			if i == broken {
				text = `"Never closed`
			}
			data += fmt.Sprintf("%d,%s\n", i, text)
		}
		b := mustRead(t, "a.csv", data, Options{})
		if len(b.Rows) != 6 || b.Rows[broken].Failed == "" || count(b.Rows, func(r Row) bool { return r.Text != "" }) != 5 {
			t.Fatalf("%q gave %+v", data, b.Rows)
		}
	}
}

func TestOutputReadsAsItsInput(t *testing.T) {
	texts := func(b *Backlog) []string {
		return filter(outline(t, b), func(row string) bool { return strings.Contains(row, "|") })
	}
	inputs := map[string]string{"bare.csv": "A-1,The user can save a draft\n", "a.txt": "1. Save\nFR-2: Send\n"}
	for name := range samples {
		inputs[name] = sample(t, name)
	}
	for name, data := range inputs {
		b := mustRead(t, name, data, Options{})
		records := [][]string{append(slices.Clone(b.Columns), OutputPrefix+"summary")}
		for _, row := range b.Rows {
			records = append(records, append(slices.Clone(row.Cells), "A sentence that a model wrote."))
		}
		again := mustRead(t, "out.csv", writeCSV(t, ',', records), Options{})
		if !slices.Equal(texts(again), texts(b)) || !slices.Equal(again.Columns, b.Columns) {
			t.Errorf("%s: %q under %q, then %q under %q", name, texts(b), b.Columns, texts(again), again.Columns)
		}
	}
}
