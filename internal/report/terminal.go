package report

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// inert makes text safe to print on one line. Runs of white space become one space.
func inert(text string) string {
	return strings.Map(visible, strings.Join(strings.Fields(text), " "))
}

// visible turns control characters, which start escape sequences, and the marks
// that reorder a line into U+FFFD, so that the reader sees that something was there.
func visible(r rune) rune {
	if unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r) {
		return unicode.ReplacementChar
	}
	return r
}

// prefix returns the longest start of text that fits width cells, and its width.
func prefix(text string, width int) (string, int) {
	used, rest, state := 0, text, -1
	for rest != "" {
		_, after, w, next := uniseg.FirstGraphemeClusterInString(rest, state)
		if used+w > width {
			break
		}
		used, rest, state = used+w, after, next
	}
	return text[:len(text)-len(rest)], used
}

// fit cuts or pads text to exactly width cells.
func fit(text string, width int) string {
	head, used := prefix(text, width)
	if len(head) < len(text) {
		head, used = prefix(head, width-1)
		head, used = head+"…", used+1
	}
	return head + strings.Repeat(" ", width-used)
}

// wrap breaks text into lines of at most width cells, where Unicode allows a
// break or, in a word longer than a line, anywhere.
func wrap(text string, width int) []string {
	var lines []string
	line, state := "", -1
	for text != "" {
		var word string
		word, text, _, state = uniseg.FirstLineSegmentInString(text, state)
		if line != "" && uniseg.StringWidth(strings.TrimRight(line+word, " ")) > width {
			lines, line = append(lines, strings.TrimRight(line, " ")), ""
		}
		line += word
		for {
			head, _ := prefix(line, width)
			if head == "" || strings.TrimLeft(line[len(head):], " ") == "" {
				break
			}
			lines, line = append(lines, head), line[len(head):]
		}
	}
	return append(lines, strings.TrimRight(line, " "))
}

// Inert makes text safe to print on one line of a terminal.
func Inert(text string) string { return inert(text) }

// Fit is Inert, cut or padded to exactly width cells.
func Fit(text string, width int) string { return fit(inert(text), max(width, 1)) }

// Visible is the character to print for r: U+FFFD if r could steer a terminal.
func Visible(r rune) rune { return visible(r) }
