package backlog

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// noSeparator reads each record as one cell.
const noSeparator = '\x1f'

// readCSV reads text that is separated by one of candidates, the likeliest first.
func readCSV(text, candidates string, opt Options) (*Backlog, error) {
	s := scanner{rest: text, line: 1}
	first, rest, _ := strings.Cut(text, "\n")
	if sep, ok := strings.CutPrefix(strings.ToLower(strings.Trim(first, `" `)), "sep="); ok && sep != "" {
		s = scanner{rest: rest, line: 2, sep: rune(sep[0])}
	} else {
		s.sep = findSeparator(s, candidates, opt)
	}
	rows, err := s.scan(MaxRows + headRows)
	if err != nil {
		return nil, err
	}
	header, _ := findHeader(rows, opt)
	if header >= 0 {
		fitRows(rows[header+1:], rows[header].Cells, string(s.sep))
	} else {
		fitRows(rows, make([]string, usualWidth(rows)), string(s.sep))
	}
	b, err := fromGrid(rows, header, opt)
	if err == nil && s.spanning > 0 {
		b.note("rows with line breaks inside quotes: %d", s.spanning)
	}
	return b, err
}

func usualWidth(rows []Row) int {
	return commonest(rows[:min(len(rows), headRows)], func(r Row) int { return len(r.Cells) })
}

// findSeparator prefers the one that reveals a header, then the one that gives
// even rows. The commas of sentences, one to a line, are not separators.
func findSeparator(s scanner, candidates string, opt Options) rune {
	s.rest = s.rest[:min(len(s.rest), 256<<10)]
	best, bestScore := noSeparator, 0
	for _, sep := range candidates {
		trial := s
		trial.sep = sep
		rows, _ := trial.scan(headRows) // the real scan reports any error
		header, named := findHeader(rows, opt)
		width := usualWidth(rows)
		even := filter(rows, func(r Row) bool { return len(r.Cells) == width })
		score := 0
		switch {
		case named && len(rows[header].Cells) > 1:
			score = MaxColumns + headerScore(rows[header].Cells, opt)
		case !named && width > 1 && 2*len(even) > len(rows) && (sep == '\t' || !most(even, splitsSentence)):
			score = len(even)
		}
		if score > bestScore {
			best, bestScore = sep, score
		}
	}
	return best
}

func splitsSentence(r Row) bool { return !isCode(r.Cells[0]) && continues(r.Cells[1]) }

// continues reports whether a cell is the rest of a sentence cut at its comma.
func continues(cell string) bool { return strings.HasPrefix(cell, " ") }

// fitRows deals with rows longer than the header. Their cells have shifted, so
// a person could stand in a text column; such a row fails, unless all that is
// extra is the rest of a sentence in the last column.
func fitRows(rows []Row, header []string, sep string) {
	width := len(header)
	lastIsText := width > 0 && lookUp(header[width-1]).role.isText()
	for i := range rows {
		row := &rows[i]
		if len(row.Cells) <= width || blank(row.Cells[width:]) {
			continue
		}
		if row.Failed == "" && (!lastIsText || count(row.Cells[1:], continues) < len(row.Cells)-width || !continues(row.Cells[width])) {
			row.Failed = fmt.Sprintf("%d cells where the table has %d: put quotes around text that contains %q", len(row.Cells), width, sep)
		}
		row.Cells = append(row.Cells[:width-1], strings.Join(row.Cells[width-1:], sep))
	}
}

// scanner drives encoding/csv a record at a time, so that after a broken quote
// it can go back and carry on from the very next line.
type scanner struct {
	rest string
	line int
	sep  rune
	buf  *bufio.Reader
	// width is that of the last record.
	width int
	// spanning counts records of several lines; reread counts bytes gone back over.
	spanning, reread int
}

// scan returns up to limit rows that are not blank.
func (s *scanner) scan(limit int) (rows []Row, err error) {
	s.buf = bufio.NewReader(nil)
	rows = make([]Row, 0, min(limit, strings.Count(s.rest, "\n")+1))
	budget := 8*len(s.rest) + 1<<20
	for s.rest != "" && len(rows) < limit {
		row, raw := s.next()
		if s.reread > budget {
			return rows, fmt.Errorf("too many quotes are never closed, up to line %d: export the file again", s.line)
		}
		s.rest = s.rest[len(raw):]
		s.line += strings.Count(raw, "\n")
		if blank(row.Cells) {
			continue
		}
		rows, s.width = append(rows, row), len(row.Cells)
		if err := checkSize(len(rows)-1, s.width); err != nil {
			return rows, err
		}
	}
	return rows, nil
}

// next returns the record at the start of s.rest, and the text that it takes up.
func (s *scanner) next() (row Row, raw string) {
	row.Line = s.line
	line, _, _ := strings.Cut(s.rest, "\n")
	raw = s.rest[:min(len(line)+1, len(s.rest))]
	if !strings.Contains(line, `"`) {
		row.Cells = s.split(line)
		return row, raw
	}
	cells, whole, err := s.parse(s.rest, false)
	if errors.Is(err, csv.ErrBareQuote) && len(whole) > len(raw) {
		cells, whole, err = s.parse(whole, true)
	}
	if err == nil && !s.swallowsRows(cells, whole) {
		if len(whole) > len(raw) {
			s.spanning++
		}
		row.Cells = cells
		return row, whole
	}
	s.reread += len(whole)
	row.Cells, row.Failed = s.repair(line)
	return row, raw
}

func (s *scanner) split(line string) []string {
	return strings.SplitN(line, string(s.sep), min(strings.Count(line, string(s.sep)), MaxColumns)+1)
}

func (s *scanner) parse(text string, lazy bool) (cells []string, raw string, err error) {
	s.buf.Reset(strings.NewReader(text))
	r := csv.NewReader(s.buf)
	r.Comma, r.LazyQuotes = s.sep, lazy
	cells, err = r.Read()
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return cells, text[:r.InputOffset()], err
}

// repair reads one line that breaks the rules of quoting. People type quotes
// around a word, inch marks, and a space before a quoted cell; only a quote
// that opens a cell and never closes leaves the row in doubt.
func (s *scanner) repair(line string) (cells []string, failed string) {
	open := false
	for _, piece := range s.split(line) {
		odd := strings.Count(piece, `"`)%2 == 1
		if open {
			cells[len(cells)-1] += string(s.sep) + piece
			open = !odd
		} else {
			cells = append(cells, piece)
			open = odd && strings.HasPrefix(trim(piece), `"`)
		}
	}
	if open {
		return s.split(line), `a quote (") opens a cell and is never closed`
	}
	for i, cell := range cells {
		if cell = trim(cell); len(cell) > 1 && cell[0] == '"' && cell[len(cell)-1] == '"' {
			cells[i] = strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`)
		}
	}
	return cells, ""
}

// swallowsRows catches an unclosed quote that happens to pair with a stray one
// further down: the record is valid, but each of its lines is a row by itself.
func (s *scanner) swallowsRows(cells []string, raw string) bool {
	raw = strings.TrimSuffix(raw, "\n")
	if !strings.Contains(raw, "\n") || s.width < 2 {
		return false
	}
	numbered, bare := isCode(cells[0]), true
	for line := range strings.FieldsFuncSeq(raw, func(r rune) bool { return r == '\n' }) {
		pieces := s.split(line)
		numbered = numbered && isCode(pieces[0])
		bare = bare && len(pieces) == s.width && !slices.ContainsFunc(pieces, continues) && pieces[len(pieces)-1] != ""
		if len(pieces) < s.width || !numbered && !bare {
			return false
		}
	}
	return true
}
