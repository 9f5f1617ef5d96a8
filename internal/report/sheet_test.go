package report

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"example.com/reqfuse/internal/backlog"
)

func workbook(t *testing.T, r *Report) *excelize.File {
	t.Helper()
	book, err := excelize.OpenReader(strings.NewReader(render(t, r, "xlsx")))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = book.Close() })
	return book
}

// sheets reads the report back from each spreadsheet format.
func sheets(t *testing.T, r *Report) map[string][][]string {
	t.Helper()
	rows, err := workbook(t, r).GetRows(sheetName)
	if err != nil {
		t.Fatal(err)
	}
	out := map[string][][]string{"xlsx": rows}
	for format, separator := range map[string]rune{"csv": ',', "tsv": '\t'} {
		text, ok := strings.CutPrefix(render(t, r, format), "\ufeff")
		if !ok {
			t.Errorf("%s has no byte-order mark", format)
		}
		in := csv.NewReader(strings.NewReader(text))
		in.Comma = separator
		if out[format], err = in.ReadAll(); err != nil {
			t.Fatal(err)
		}
	}
	return out
}

func column(rows [][]string, name string) string {
	i := slices.Index(rows[0], name)
	return strings.Join(each(rows[1:], func(row []string) string {
		if i >= len(row) {
			return ""
		}
		return row[i]
	}), "|")
}

func TestSheetsKeepEveryRow(t *testing.T) {
	for format, rows := range sheets(t, sample()) {
		for name, want := range map[string]string{
			"id":              "A|B|C|D||F|G",
			"reqfuse_status":  "ok|ok|degraded|skipped|failed|pending|failed",
			"reqfuse_tier":    "model|model|template||none||none",
			"reqfuse_score":   "60|60|100||||",
			"reqfuse_message": "||The model is down.|no text|bad quote||Try later.",
		} {
			if got := column(rows, name); got != want {
				t.Errorf("%s, %s: got %q, want %q", format, name, got, want)
			}
		}
		wantAll(t, column(rows, "text"), "用户可以导出报表")
	}
}

func TestSheetsReplaceOurEarlierColumns(t *testing.T) {
	r := new(Report).add(backlog.Row{Text: "t", Cells: []string{"t", "stale", "mine"}}, nil)
	r.Backlog.Columns = []string{"text", "Reqfuse_Status", "reqfuse_my_notes"}
	for format, rows := range sheets(t, r) {
		if len(rows[0]) != 2+len(addedColumns()) || !slices.Equal(rows[1][:3], []string{"t", "mine", "pending"}) {
			t.Errorf("%s: %q", format, rows)
		}
	}
}

func TestNoCellBecomesAFormula(t *testing.T) {
	formulas := []string{"=1+1", "+A1", "-2+3", "@SUM(A1)", " \t=1", "\u200b=1", "＝1", "-Inf", "- a list"}
	harmless := []string{"-5", "+1.5e3", "-1,200.50", "-3%", "-", "007", "1.10", "12345678901234567890", "a=b", "'=1"}
	r := new(Report).add(backlog.Row{Text: "t", Cells: slices.Concat(formulas, harmless)}, nil)
	r.Backlog.Columns = r.Backlog.Rows[0].Cells
	for format, rows := range sheets(t, r) {
		want := slices.Concat(each(formulas, func(s string) string { return "'" + s }), harmless)
		if format == "xlsx" {
			want = r.Backlog.Columns
		}
		for _, row := range rows {
			if !slices.Equal(row[:len(want)], want) {
				t.Errorf("%s: got %q, want %q", format, row[:len(want)], want)
			}
		}
	}
	if formula, err := workbook(t, r).GetCellFormula(sheetName, "A2"); formula != "" || err != nil {
		t.Errorf("A2 has formula %q, %v", formula, err)
	}
}

func TestLongCellsContinueInAnotherColumn(t *testing.T) {
	long := strings.Repeat("需🙂x", 20000)
	for format, rows := range sheets(t, new(Report).add(backlog.Row{Ref: "A", Text: long}, nil)) {
		if column(rows, "text")+column(rows, "reqfuse_continued_text_2")+column(rows, "reqfuse_continued_text_3") != long {
			t.Errorf("%s lost text", format)
		}
		for _, cell := range rows[1] {
			if n := len(utf16.Encode([]rune(cell))); n > excelize.TotalCellChars {
				t.Errorf("%s has a cell of %d units", format, n)
			}
		}
	}
}
