package report

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/reqfuse/internal/similar"
	"example.com/reqfuse/pkg/analysis"
)

// marked is a text in pieces, of which every second one is highlighted.
type marked []string

// mark cuts text at spans, which may overlap and come in any order.
func mark(text string, spans []similar.Span) marked {
	slices.SortFunc(spans, func(a, b similar.Span) int { return a.Start - b.Start })
	var pieces marked
	start, end := 0, 0 // of the last highlight
	for _, s := range spans {
		if len(pieces) > 0 && (s.Start <= end || text[end:s.Start] == " ") {
			end = max(end, s.End)
			pieces[len(pieces)-1] = text[start:end]
			continue
		}
		pieces = append(pieces, text[end:s.Start], text[s.Start:s.End])
		start, end = s.Start, s.End
	}
	return append(pieces, text[end:])
}

// markFindings highlights the words that the findings name.
func markFindings(text string, findings []analysis.Finding) marked {
	var spans []similar.Span
	for _, f := range findings {
		if at := locate(text, f.Words); at >= 0 {
			spans = append(spans, similar.Span{Start: at, End: at + len(f.Words)})
		}
	}
	return mark(text, spans)
}

// locate finds the place where phrase stands most apart from the letters
// around it, to pass over the "etc" in "fetch" and the 等 in 等待.
func locate(text, phrase string) int {
	best, bestEdges := -1, -1
	for from := 0; phrase != "" && bestEdges < 3; {
		i := strings.Index(text[from:], phrase)
		if i < 0 {
			break
		}
		at := from + i
		from = at + len(phrase)
		edges := 0
		if r, _ := utf8.DecodeLastRuneInString(text[:at]); !unicode.IsLetter(r) {
			edges++
		}
		if r, _ := utf8.DecodeRuneInString(text[from:]); !unicode.IsLetter(r) {
			edges += 2
		}
		if edges > bestEdges {
			best, bestEdges = at, edges
		}
	}
	return best
}

// excerpt shortens a long text to its first highlights and the words around them.
func (m marked) excerpt() marked {
	const whole, context, pieces = 400, 70, 17
	if utf8.RuneCountInString(strings.Join(m, "")) <= whole {
		return m
	}
	out := slices.Clone(m[:min(len(m), pieces)])
	for i, piece := range out {
		runes := []rune(piece)
		if len(runes) > 3*context {
			out[i] = string(runes[:context]) + " … " + string(runes[len(runes)-context:])
		}
	}
	if len(out) < len(m) {
		out[len(out)-1] += " …"
	}
	return out
}
