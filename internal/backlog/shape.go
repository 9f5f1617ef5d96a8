package backlog

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// trim also drops the invisible characters that pasting leaves behind.
func trim(s string) string {
	return strings.TrimFunc(s, func(r rune) bool {
		return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' || r == '\x1a'
	})
}

var colourCode = regexp.MustCompile(`\x1b\[[0-9;]*m`)

// scrub turns no-break spaces into plain ones, and drops terminal colours and
// control characters other than tabs and line feeds.
func scrub(s string) string {
	if strings.Contains(s, "\x1b") {
		s = colourCode.ReplaceAllString(s, "")
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\u00a0' || r == '\u202f':
			return ' '
		case r == '\v' || r == '\f':
			return '\n'
		case r != '\n' && r != '\t' && unicode.IsControl(r):
			return -1
		}
		return r
	}, s)
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func hasValue(s string) bool { return trim(s) != "" }

func blank(cells []string) bool { return !slices.ContainsFunc(cells, hasValue) }

func count[T any](values []T, is func(T) bool) (n int) {
	for _, v := range values {
		if is(v) {
			n++
		}
	}
	return n
}

// most reports whether more than half of the values pass.
func most[T any](values []T, is func(T) bool) bool { return 2*count(values, is) > len(values) }

// words counts two Chinese characters as one word.
func words(s string) int {
	halves, inWord := 0, false
	for _, r := range s {
		han := r > unicode.MaxLatin1 && unicode.Is(unicode.Han, r)
		switch {
		case han:
			halves++
			inWord = false
		case unicode.IsLetter(r) && !inWord:
			halves += 2
			inWord = true
		case unicode.IsSpace(r):
			inWord = false
		}
	}
	return halves / 2
}

func isProse(s string) bool { return words(s) >= 4 && !isPeople(s) }

var (
	// codePattern matches ids, numbers and dates.
	codePattern = regexp.MustCompile(`^(?:#?[-+]?\d[\d\s.,:/%TZ+-]*|[A-Za-z][\w.-]*\d[A-Za-z]?)$`)
	// personPattern matches "Ana de Souza", "王小明" and "Li Na <na@example.com>".
	personPattern = regexp.MustCompile(`^(?:(?:\p{Lu}[\pL.'’-]*|de|van|von|der|da|bin)\s*){0,4}\p{Han}{0,3}\s*(?:[<(]?\S*@\S+)?$`)
)

func isCode(s string) bool { return len(s) <= 40 && codePattern.MatchString(trim(s)) }

func isPeople(s string) bool {
	for name := range strings.FieldsFuncSeq(s, func(r rune) bool { return strings.ContainsRune(",;，；、/", r) }) {
		if !personPattern.MatchString(trim(name)) {
			return false
		}
	}
	return true
}
