package backlog

import (
	"errors"
	"regexp"
	"strings"
)

// readText reads one requirement a line.
func readText(text string, opt Options) (*Backlog, error) {
	if len(opt.Columns) > 0 || opt.IDColumn != "" {
		return nil, errors.New("plain text has no columns: leave out --column and --id-column, or give --format csv")
	}
	// A table read as lines would send its people to a model.
	if sep := tableSeparator(text); sep != noSeparator {
		return readCSV(text, string(sep), opt)
	}
	b := &Backlog{Columns: []string{"id", "text"}}
	b.note("one requirement a line")
	n := 0
	for line := range strings.Lines(text) {
		n++
		if line = trim(scrub(line)); line == "" {
			continue
		}
		row := Row{Line: n}
		row.Ref, line = cutID(cutMarker(line))
		row.Cells = []string{row.Ref, line}
		row.setText(line)
		b.Rows = append(b.Rows, row)
		if err := checkSize(len(b.Rows), len(b.Columns)); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// tableSeparator returns the separator of a header among the first lines, if there is one.
func tableSeparator(text string) rune {
	lines := strings.SplitN(text[:min(len(text), 64<<10)], "\n", 6)
	for _, line := range lines[:min(len(lines)-1, 5)] {
		for _, sep := range "\t,;" {
			cells := strings.Split(line, string(sep))
			known := count(cells, func(c string) bool { return lookUp(c).role != roleUnknown })
			if known > 1 && headerScore(cells, Options{}) > known {
				return sep
			}
		}
	}
	return noSeparator
}

var (
	// marker matches bullets and list numbers, but not the start of "3.5 inch disks".
	marker = regexp.MustCompile(`^(?:[-*+] +(?:\[[ xX]\] +)?|[•·●▪◦]\s*|\d{1,7}(?:[.)]\s+|[、）．]\s*)|[(（]\d{1,3}[)）]\s*)`)
	// leadingID matches "FR-AUTH-001 ", "[REQ_12] ", "US3: " and "R1.2：".
	leadingID = regexp.MustCompile(`^[\[【(（]?([A-Z][A-Za-z]*(?:[-_.]?[A-Z0-9]+)*?[-_.]?\d+(?:[-_.]\d+)*[A-Za-z]?)(?:(\s*[\]】)）:：、\t]|\.\s|\s+[-–—]\s)[:：\s]*|[\s\p{Zs}]+|$)`)
	// notID matches what a sentence may begin with that only looks like an id.
	notID = regexp.MustCompile(`^(?:UTF|ISO|IEC|IEEE|SHA|AES|RSA|RFC|GB|GPT|TLS|HTTP|COVID|FIPS|RS|WCAG|MD|IE|SOC)[-_]?\d|^[PQH]\d$`)
)

func cutMarker(line string) string {
	if line == "" || line[0] >= 'A' && line[0] <= 'z' {
		return line
	}
	rest := line[len(marker.FindString(line[:min(len(line), 24)])):]
	// Chinese lists put no space after the dot.
	if number, after, ok := strings.Cut(rest, "."); ok && len(number) <= 3 && isCode(number) && number[0] <= '9' && after != "" && after[0] >= 0x80 {
		return after
	}
	return rest
}

// cutID splits a leading id from a requirement. Without a colon or brackets an
// id needs a hyphen or an underscore, or "S3 stores the files" would lose its subject.
func cutID(text string) (id, rest string) {
	word, _, _ := strings.Cut(text[:min(len(text), 64)], " ")
	if !strings.ContainsAny(word, "0123456789") {
		return "", text
	}
	m := leadingID.FindStringSubmatch(text[:min(len(text), 80)])
	if m == nil || m[2] == "" && !strings.ContainsAny(m[1], "-_") && m[0] != text || notID.MatchString(m[1]) {
		return "", text
	}
	return m[1], trim(text[len(m[0]):])
}
