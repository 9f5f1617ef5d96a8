package backlog

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

func readXLSX(data []byte, opt Options) (b *Backlog, err error) {
	if _, err := openArchive(data); err != nil {
		return nil, err
	}
	// excelize indexes by what the file says, and a damaged one can make it panic.
	defer func() {
		if p := recover(); p != nil {
			b, err = nil, damaged(fmt.Errorf("%v", p))
		}
	}()
	// Equal limits keep the user's text out of temporary files.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		UnzipSizeLimit: MaxUnpackedBytes, UnzipXMLSizeLimit: MaxUnpackedBytes,
	})
	if err != nil {
		return nil, damaged(err)
	}
	defer book.Close()
	sheet, err := chooseSheet(book, opt)
	if err != nil {
		return nil, err
	}
	rows, err := sheetRows(book, sheet, MaxRows)
	if err != nil {
		return nil, err
	}
	header, _ := findHeader(rows, opt)
	if b, err = fromGrid(rows, header, opt); err != nil {
		return nil, fmt.Errorf("sheet %q: %w", sheet, err)
	}
	note := fmt.Sprintf("sheet %q", sheet)
	if others := filter(book.GetSheetList(), func(s string) bool { return s != sheet }); others != nil {
		note += "; not read (see --sheet): " + listNames(others)
	}
	b.Notes = slices.Insert(b.Notes, 0, note)
	return b, nil
}

// chooseSheet takes the one visible sheet that is plainly the likeliest.
func chooseSheet(book *excelize.File, opt Options) (string, error) {
	sheets := book.GetSheetList()
	if len(sheets) == 0 {
		return "", errors.New("this is not a workbook: name its format with --format")
	}
	if opt.Sheet != "" {
		return findSheet(sheets, opt.Sheet)
	}
	var best []string
	bestGrade := gradeEmpty
	for _, sheet := range sheets {
		if visible, err := book.GetSheetVisible(sheet); err != nil || !visible {
			continue
		}
		rows, err := sheetRows(book, sheet, headRows)
		if err != nil {
			return "", err
		}
		switch g := gradeSheet(sheet, rows, opt); {
		case g > bestGrade:
			best, bestGrade = []string{sheet}, g
		case g == bestGrade && g != gradeEmpty:
			best = append(best, sheet)
		}
	}
	switch len(best) {
	case 0:
		return "", fmt.Errorf("no visible sheet holds anything; --sheet takes %s", listNames(sheets))
	case 1:
		return best[0], nil
	}
	return "", fmt.Errorf("several sheets could hold the requirements: %s; choose with --sheet", listNames(best))
}

func findSheet(sheets []string, name string) (string, error) {
	if i := slices.IndexFunc(sheets, func(s string) bool { return strings.EqualFold(trim(s), trim(name)) }); i >= 0 {
		return sheets[i], nil
	}
	if n, err := strconv.Atoi(name); err == nil && n >= 1 && n <= len(sheets) {
		return sheets[n-1], nil
	}
	return "", fmt.Errorf("--sheet %q matches no sheet; give a number or one of %s", name, listNames(sheets))
}

// grade is how much a sheet looks like a backlog.
type grade int

const (
	gradeEmpty grade = iota
	gradeOther       // a cover, a legend, a change log
	gradeProse       // a column of sentences
	gradeNamed       // a header that names the text
)

var sampleSheet = regexp.MustCompile(`(?i)^(?:sample|example)|示例|样例`)

func gradeSheet(name string, rows []Row, opt Options) grade {
	if len(rows) == 0 {
		return gradeEmpty
	}
	header, named := findHeader(rows, opt)
	prose := most(rows[header+1:], func(r Row) bool { return slices.ContainsFunc(r.Cells, isProse) })
	_, err := fromGrid(rows, header, opt)
	switch {
	case frontMatter.MatchString(trim(name)) || sampleSheet.MatchString(name):
		return gradeOther
	case err == nil && named:
		return gradeNamed
	case prose:
		return gradeProse
	}
	return gradeOther
}

// sheetRows returns up to limit rows that are not blank, as Excel shows them.
func sheetRows(book *excelize.File, sheet string, limit int) (rows []Row, err error) {
	it, err := book.Rows(sheet)
	if err != nil {
		return nil, damaged(err)
	}
	defer it.Close()
	width, line := 0, 1
	for ; len(rows) < limit && it.Next(); line++ {
		cells, err := it.Columns()
		if err != nil {
			return nil, damaged(err)
		}
		if !blank(cells) {
			rows = append(rows, Row{Line: line, Cells: cells})
		}
		width = max(width, len(cells))
		if err := errors.Join(checkSize(line, 0), checkSize(len(rows), width)); err != nil {
			return nil, err
		}
	}
	if err := it.Error(); err != nil {
		return nil, damaged(err)
	}
	if len(rows) < limit && line <= lastRow(book, sheet) {
		return nil, damaged(fmt.Errorf("sheet %q breaks off at row %d", sheet, line-1))
	}
	return rows, nil
}

var rowNumber = regexp.MustCompile(`^<row [^>]*?\br="(\d+)"`)

// lastRow returns the number of a sheet's last row, or 0 if it is not stated.
// excelize stops at malformed XML without an error, which would lose the rest.
func lastRow(book *excelize.File, sheet string) (n int) {
	part := func(name string) []byte {
		value, _ := book.Pkg.Load(name)
		data, _ := value.([]byte)
		return data
	}
	var rels struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:",attr"`
		}
	}
	if xml.Unmarshal(part("xl/_rels/workbook.xml.rels"), &rels) != nil {
		return 0
	}
	id := book.WorkBook.Sheets.Sheet[slices.Index(book.GetSheetList(), sheet)].ID
	for _, rel := range rels.Relationship {
		data := part("xl/" + strings.TrimPrefix(rel.Target, "/xl/"))
		if at := bytes.LastIndex(data, []byte("<row ")); rel.ID == id && at >= 0 {
			if m := rowNumber.FindSubmatch(data[at:]); m != nil {
				n, _ = strconv.Atoi(string(m[1]))
			}
		}
	}
	return n
}
