package analysis

import "strings"

// document writes Markdown in which everything passed to it stays plain text.
type document struct {
	strings.Builder
	lang   Lang
	inList bool
}

func (d *document) heading(level int, text string) {
	d.block(strings.Repeat("#", level)+" ", text)
}

func (d *document) paragraph(text string) { d.block("", text) }

func (d *document) block(marker, text string) {
	if d.Len() > 0 {
		d.WriteByte('\n')
	}
	d.WriteString(marker)
	d.text(text)
	d.WriteByte('\n')
	d.inList = false
}

// bullet writes a list item, led by ref in bold if there is one.
func (d *document) bullet(ref, text string) {
	if !d.inList {
		d.WriteByte('\n')
	}
	d.WriteString("- ")
	if oneLine(ref) != "" {
		d.WriteString("**")
		d.text(ref)
		d.WriteString("** ")
	}
	d.text(text)
	d.WriteByte('\n')
	d.inList = true
}

func (d *document) text(s string) {
	s = oneLine(s)
	digits := len(s) - len(strings.TrimLeft(s, "0123456789"))
	for i := range len(s) {
		if isMarkup(s, i, digits) {
			d.WriteByte('\\')
		}
		d.WriteByte(s[i])
	}
}

// isMarkup reports whether s[i] could act as Markdown, GitHub's bare links
// included. digits is the number of digits that s starts with.
func isMarkup(s string, i, digits int) bool {
	switch s[i] {
	case '\\', '`', '*', '_', '[', ']', '<', '>', '&', '|', '~', '#', '$', '@':
		return true
	case '-', '+', '=':
		return i == 0
	case ':':
		return strings.HasPrefix(s[i:], "://")
	case '.', ')':
		listMarker := i > 0 && i == digits && (i+1 == len(s) || s[i+1] == ' ')
		return listMarker || i >= 3 && strings.EqualFold(s[i-3:i], "www")
	}
	return false
}
