package analysis

import (
	"unicode"
	"unicode/utf8"
)

// DetectLang tells Chinese from English; any other language counts as English.
// It weighs Han characters against Latin words, not letters, because Chinese
// requirements are full of Latin product names and identifiers.
func DetectLang(text string) Lang {
	han, words, inWord := 0, 0, false
	for _, r := range text {
		letter := r < utf8.RuneSelf && isLetter(byte(r))
		switch {
		case letter && !inWord:
			words++
		case isHan(r):
			han++
		}
		inWord = letter || inWord && r > ' ' && r < utf8.RuneSelf // a URL is one word
	}
	if han > 0 && han >= words {
		return Chinese
	}
	return English
}

// EstimateTokens guesses how many tokens s costs, erring a little high:
// tokenisers average about four letters a token, and spend a token on most
// signs, on every one to three digits and on a Han character or less.
func EstimateTokens(s string) int {
	const unit = 60
	cost := 0
	for _, r := range s {
		switch {
		case r >= utf8.RuneSelf:
			cost += unit * utf8.RuneLen(r) / 3
		case r == ' ' || isLetter(byte(r)):
			cost += unit / 4
		default:
			cost += unit * 3 / 4
		}
	}
	return (cost + unit - 1) / unit
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isHan(r rune) bool {
	return r >= 0x3400 && (0x4E00 <= r && r <= 0x9FFF || unicode.Is(unicode.Han, r))
}

// local is a text in both languages.
type local struct{ en, zh string }

func (l local) in(lang Lang) string {
	if lang == Chinese {
		return l.zh
	}
	return l.en
}
