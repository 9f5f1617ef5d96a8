package report

import (
	"errors"
	"io"
	"strconv"

	"github.com/rivo/uniseg"
	"github.com/xuri/excelize/v2"
)

const sheetName = "Requirements"

func (r *Report) writeXLSX(w io.Writer) (err error) {
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	if err := book.SetSheetName(book.GetSheetName(0), sheetName); err != nil {
		return err
	}
	columns := r.sheetColumns()
	sheet, err := r.newSheet(book, columns)
	if err != nil {
		return err
	}
	if err := writeHeading(book, sheet, columns); err != nil {
		return err
	}
	values := make([]any, len(columns))
	for i, e := range r.entries {
		for j, c := range columns {
			values[j] = cellValue(clipCell(c.cell(e)))
		}
		if err := sheet.SetRow("A"+strconv.Itoa(i+2), values); err != nil {
			return err
		}
	}
	if err := sheet.Flush(); err != nil {
		return err
	}
	return book.Write(w)
}

// newSheet sets all that a streamed sheet needs before its first row: filter
// buttons, widths, wrapping and a heading that stays in view.
func (r *Report) newSheet(book *excelize.File, columns []sheetColumn) (*excelize.StreamWriter, error) {
	corner, err := excelize.CoordinatesToCellName(len(columns), len(r.Backlog.Rows)+1)
	if err != nil {
		return nil, err
	}
	if err := book.AutoFilter(sheetName, "A1:"+corner, nil); err != nil {
		return nil, err
	}
	body, err := book.NewStyle(&excelize.Style{Alignment: &excelize.Alignment{Vertical: "top", WrapText: true}})
	if err != nil {
		return nil, err
	}
	sheet, err := book.NewStreamWriter(sheetName)
	if err != nil {
		return nil, err
	}
	if err := sheet.SetColStyle(1, len(columns), body); err != nil {
		return nil, err
	}
	for i, c := range columns {
		if err := sheet.SetColWidth(i+1, i+1, r.columnWidth(c)); err != nil {
			return nil, err
		}
	}
	return sheet, sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})
}

// columnWidth fits one of the user's columns to its first rows.
func (r *Report) columnWidth(c sheetColumn) float64 {
	const sample, widest, padding = 200, 60, 3
	if c.width > 0 {
		return c.width
	}
	width := uniseg.StringWidth(c.name)
	for i := 0; i < min(sample, len(r.Backlog.Rows)) && width < widest; i++ {
		width = max(width, uniseg.StringWidth(c.cell(r.entry(i))))
	}
	return float64(min(width, widest) + padding)
}

// writeHeading tints our columns, to tell them from the user's.
func writeHeading(book *excelize.File, sheet *excelize.StreamWriter, columns []sheetColumn) error {
	cells := make([]any, len(columns))
	for i, c := range columns {
		colour := "E7E9EC"
		if c.added {
			colour = "D5E8F0"
		}
		style, err := book.NewStyle(&excelize.Style{
			Font: &excelize.Font{Bold: true},
			Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}},
		})
		if err != nil {
			return err
		}
		cells[i] = excelize.Cell{StyleID: style, Value: clipCell(c.name)}
	}
	return sheet.SetRow("A1", cells)
}

// cellValue is a number if Excel would show that number as the same text, so
// that 007, 1.10 and long ids stay as they are. Anything else is a string
// cell, which is never evaluated.
func cellValue(text string) any {
	const shownInFull = 11 // the General format rounds longer numbers
	if text == "" {
		return nil
	}
	if len(text) <= shownInFull && text != "-0" && plainNumber(text) {
		if n, err := strconv.ParseFloat(text, 64); err == nil && strconv.FormatFloat(n, 'f', -1, 64) == text {
			return n
		}
	}
	return text
}
