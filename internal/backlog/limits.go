package backlog

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"strings"
)

// Limits on one input. Each is set above a million-row export.
const (
	MaxFileBytes     = 512 << 20
	MaxUnpackedBytes = 1 << 30
	MaxRows          = 2_000_000
	MaxColumns       = 16_384 // as in Excel
	// MaxCells bounds rows times columns, since short rows are filled out.
	MaxCells = 64_000_000
	// MaxNesting bounds the lists, quotations and elements of a document.
	MaxNesting = 100
)

var (
	errTooLarge = fmt.Errorf("it is larger than the limit of %d MiB: split it", MaxFileBytes>>20)
	errUnpacked = fmt.Errorf("it unpacks to more than the limit of %d MiB: split it", MaxUnpackedBytes>>20)
	errTooDeep  = fmt.Errorf("it is nested deeper than the limit of %d levels", MaxNesting)
)

func readAll(r io.Reader) ([]byte, error) {
	var buf bytes.Buffer
	if f, ok := r.(fs.File); ok {
		if info, err := f.Stat(); err == nil {
			if info.Size() > MaxFileBytes {
				return nil, errTooLarge
			}
			buf.Grow(int(info.Size()) + bytes.MinRead)
		}
	}
	if _, err := buf.ReadFrom(io.LimitReader(r, MaxFileBytes+1)); err != nil {
		return nil, err
	}
	if buf.Len() > MaxFileBytes {
		return nil, errTooLarge
	}
	return buf.Bytes(), nil
}

func checkSize(rows, columns int) error {
	switch {
	case rows > MaxRows:
		return fmt.Errorf("it has more than the limit of %d rows: split it", MaxRows)
	case columns > MaxColumns:
		return fmt.Errorf("it has more than the limit of %d columns", MaxColumns)
	case rows*columns > MaxCells:
		return fmt.Errorf("it has more than the limit of %d cells: split it, or export fewer columns", MaxCells)
	}
	return nil
}

// Limits on the Markdown whose parsing costs more than linear time or memory.
const (
	maxMarks        = 5000 // of emphasis and links, in one paragraph
	maxMissingCells = 1_000_000
)

func checkMarkdown(text string) error {
	var n, rows, marks, tableWidth, missing int
	fenced := false
	for line := range strings.Lines(text) {
		n++
		if fenced = fenced != isFence(line); fenced || !hasValue(line) {
			marks, tableWidth = 0, 0
			continue
		}
		rows++
		prefix := line[:len(line)-len(strings.TrimLeft(line, " \t>-+*.0123456789"))]
		if id, _ := cutID(line); id != "" || prefix != "" || line[0] == '|' || line[0] == '#' {
			marks = 0
		}
		for _, mark := range []string{"*", " _", "__", "[", "~"} {
			marks += strings.Count(line, mark)
		}
		pipes := strings.Count(line, "|")
		if strings.Trim(line, "|-: \n") == "" {
			tableWidth = pipes
		}
		missing += max(tableWidth-pipes-2, 0)
		switch {
		case strings.Count(prefix, ">")+strings.Count(prefix, " ")/2+strings.Count(prefix, "\t") > MaxNesting:
			return fmt.Errorf("line %d: %w", n, errTooDeep)
		case marks > maxMarks:
			return fmt.Errorf("line %d: the paragraph has more than the limit of %d marks such as * and [: give --format txt", n, maxMarks)
		case missing > maxMissingCells:
			return fmt.Errorf("line %d: table rows lack more than the limit of %d cells", n, maxMissingCells)
		}
	}
	return checkSize(rows/4, 0) // a requirement may take a few lines
}

// openArchive refuses by declared sizes, before anything is unpacked.
// archive/zip fails an entry that turns out longer than it declares.
func openArchive(data []byte) (*zip.Reader, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged(err)
	}
	left := uint64(MaxUnpackedBytes)
	for _, f := range archive.File {
		if f.UncompressedSize64 > left {
			return nil, errUnpacked
		}
		left -= f.UncompressedSize64
	}
	return archive, nil
}

func damaged(err error) error {
	return fmt.Errorf("the file is damaged or cut short (%w): save it again", err)
}
