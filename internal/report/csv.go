package report

import (
	"bufio"
	"encoding/csv"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

func (r *Report) writeCSV(w *bufio.Writer, separator rune) error {
	// Without a byte-order mark, Excel reads the file in the system's code page.
	_, _ = w.WriteString("\ufeff")
	out := csv.NewWriter(w)
	out.Comma = separator
	columns := r.sheetColumns()
	write := func(cell func(sheetColumn) string) error {
		return out.Write(each(columns, func(c sheetColumn) string { return defuse(clipCell(cell(c))) }))
	}
	if err := write(func(c sheetColumn) string { return c.name }); err != nil {
		return err
	}
	for _, e := range r.entries {
		if err := write(func(c sheetColumn) string { return c.cell(e) }); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// defuse puts an apostrophe before a cell that a spreadsheet would evaluate.
// Spreadsheets skip leading blanks, and East Asian editions take the
// full-width signs too.
func defuse(cell string) string {
	visible := strings.TrimLeftFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) })
	first, _ := utf8.DecodeRuneInString(visible)
	if !strings.ContainsRune("=+-@＝＋－＠", first) || visible == "-" || plainNumber(visible) {
		return cell
	}
	return "'" + cell
}

// plainNumber accepts what people write as a number: -5, +1.5e3, -1,200.50, -3%.
func plainNumber(text string) bool {
	text = strings.TrimSuffix(strings.TrimSpace(text), "%")
	if strings.Trim(text, "0123456789+-.,eE") != "" {
		return false
	}
	_, err := strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64)
	return err == nil
}
