package similar

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type token struct {
	Span
	id   uint64
	kind kind
}

// scanner cuts one text into tokens.
type scanner struct {
	*lexicon
	text   string
	at     int
	tokens []token
}

// tokenise appends the tokens of text to buf. It drops punctuation and a
// leading label.
func tokenise(buf []token, text string) []token {
	const longestLabel = 32
	s := scanner{lexicon: words(), text: text, tokens: buf}
	if head := text[:min(len(text), longestLabel)]; strings.ContainsAny(head, "0123456789") {
		s.at = len(s.label.FindString(head))
	}
	for s.at < len(text) {
		r, size := s.peek(s.at)
		switch {
		case isDigit(r):
			s.figures()
		case isHan(r):
			s.chinese()
		case isLetter(r):
			s.word()
		case strings.ContainsRune("<>≤≥", r):
			s.emit(word, uint64(r), s.at+size)
		default:
			s.at += size
		}
	}
	return s.tokens
}

func (s *scanner) emit(k kind, id uint64, end int) {
	if k == negation {
		id = 0
	}
	s.tokens, s.at = append(s.tokens, token{Span{s.at, end}, id, k}), end
}

// peek decodes the character at i, in its folded form.
func (s *scanner) peek(i int) (rune, int) {
	r, size := utf8.DecodeRuneInString(s.text[i:])
	return fold(r), size
}

// wordAt returns the folded word at i, or the one character there, and its end.
func (s *scanner) wordAt(i int) (string, int) {
	first, size := s.peek(i)
	end := i + size
	for isLetter(first) {
		r, size := s.peek(end)
		if !isLetter(r) && !isDigit(r) && r != '\'' {
			break
		}
		end += size
	}
	return strings.Map(fold, s.text[i:end]), end
}

func (s *scanner) word() {
	w, end := s.wordAt(s.at)
	if value, ok := s.values[w]; ok && w != "k" {
		s.quantity(value, end)
		return
	}
	w = strings.TrimSuffix(strings.TrimRight(w, "'"), "'s")
	k := s.kinds[w]
	if strings.HasSuffix(w, "n't") {
		k = negation
	}
	s.emit(k, hash(stem(w)), end)
}

// figures reads a number written in digits, such as 1,000 or 99.9.
func (s *scanner) figures() {
	var digits []byte
	end := s.at
	for {
		r, size := s.peek(end)
		if next, _ := s.peek(end + size); !isDigit(r) && (r != '.' && r != ',' || !isDigit(next)) {
			break
		}
		if end += size; r != ',' {
			digits = append(digits, byte(r))
		}
	}
	const exactDigits = 15
	value, err := strconv.ParseFloat(string(digits), 64)
	if err != nil || len(digits) > exactDigits { // a version, an address or a serial number
		s.emit(number, hash(string(digits)), end)
		return
	}
	if before := s.text[:s.at]; before == "-" || strings.HasSuffix(before, " -") {
		value = -value
	}
	s.quantity(value, end)
}

// quantity emits a number that ends at end, with the multiplier and the unit
// that follow it, so that "10k" meets "10,000" and "5 s" differs from "5 min".
func (s *scanner) quantity(value float64, end int) {
	if w, after := s.wordAt(s.skipGap(end)); s.values[w] >= 100 {
		value, end = value*s.values[w], after
	}
	unit, end := s.unitAt(end)
	s.emit(number, mix(math.Float64bits(value), hash(unit)), end)
}

func (s *scanner) skipGap(i int) int {
	if r, size := s.peek(i); r == ' ' || r == '-' {
		return i + size
	}
	return i
}

// unitAt returns the unit that follows i and its end, or "" and i.
func (s *scanner) unitAt(i int) (string, int) {
	start := s.skipGap(i)
	if unit, end := longest(s, s.units, start); end > start {
		return unit, end
	}
	if w, end := s.wordAt(start); s.units[w] != "" {
		return s.units[w], end
	}
	return "", i
}

// longest finds the longest run of Han characters at i that is a key of entries.
func longest[V any](s *scanner, entries map[string]V, i int) (found V, end int) {
	end = i
	for n, next := 0, i; n < maxPhrase; n++ {
		r, size := s.peek(next)
		if !isHan(r) {
			break
		}
		next += size
		if v, ok := entries[s.text[i:next]]; ok {
			found, end = v, next
		}
	}
	return found, end
}

func (s *scanner) chinese() {
	k, end := longest(s, s.kinds, s.at)
	if k == filler || k == negation {
		s.emit(k, hash(s.text[s.at:end]), end)
		return
	}
	if k != plain {
		// Numerals are in many words; only a unit shows that one is a count.
		value, after := s.numerals()
		if unit, _ := s.unitAt(after); after > s.at && unit != "" {
			s.quantity(value, after)
			return
		}
		end = max(after, s.at+1)
	}
	for s.at < end {
		r, size := s.peek(s.at)
		s.emit(han, uint64(r), s.at+size)
	}
}

// numerals reads a number in Chinese characters, such as 两千五百.
func (s *scanner) numerals() (value float64, end int) {
	var digit float64
	for end = s.at; ; {
		r, size := s.peek(end)
		v, ok := s.values[s.text[end:end+size]]
		switch {
		case !ok || !isHan(r):
			return value + digit, end
		case v < 10:
			digit = digit*10 + v
		case v < 1e4:
			value, digit = value+max(digit, 1)*v, 0
		default:
			value, digit = max(value+digit, 1)*v, 0
		}
		end += size
	}
}

// fold maps capitals, full-width forms and the curly apostrophe to plain ones.
// The full-width comma stays: it ends a clause, even between two digits.
func fold(r rune) rune {
	switch {
	case r == '’':
		return '\''
	case '！' <= r && r <= '～' && r != '，':
		r -= '！' - '!'
	case isHan(r):
		return r
	}
	return unicode.ToLower(r)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isHan(r rune) bool {
	return r >= 0x3400 && (0x4E00 <= r && r <= 0x9FFF || unicode.Is(unicode.Han, r))
}

func isLetter(r rune) bool { return !isHan(r) && unicode.IsLetter(r) }
