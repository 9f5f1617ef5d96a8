package provider

import (
	"slices"
	"strings"
)

const (
	// messageEnds is how much of each end of a long message is read; the middle is an echo.
	messageEnds = 4 << 10
	// echoContext is how many bytes beside a phrase must also be the user's to show an echo.
	echoContext = 8
)

// quotationMarks start what a message quotes. A provider's own words come first.
var quotationMarks = []string{`"`, "`", " '", "='", "['", "“", "「", ": ", "：", "...", "…"}

// wording tells a provider's own words from its echo of the user's text.
// Without it, a requirement about a "credit balance is too low" warning could
// open the breaker for everyone.
type wording struct {
	message string   // folded
	user    string   // folded
	lines   []string // of the user's text, as written
}

func newWording(messages []string, user string) wording {
	message := strings.Join(messages, " | ")
	if len(message) > 2*messageEnds {
		message = message[:messageEnds] + " … " + message[len(message)-messageEnds:]
	}
	return wording{message: fold(message), user: fold(user), lines: strings.Split(user, "\n")}
}

// fold drops the differences of case and spacing that an echo may have.
func fold(s string) string { return strings.Join(strings.Fields(strings.ToLower(s)), " ") }

// says reports whether the provider itself wrote every *-separated part of phrase.
func (w *wording) says(phrase string) bool {
	for part := range strings.SplitSeq(phrase, "*") {
		if i := strings.Index(w.message, part); i < 0 || w.echoes(i, i+len(part)) {
			return false
		}
	}
	return true
}

// echoes reports whether message[i:j] may have come from the user. Doubt counts
// as an echo, which leaves the verdict to codes and status.
func (w *wording) echoes(i, j int) bool {
	words := w.message[i:j]
	if !strings.Contains(w.user, words) {
		return false
	}
	before := " " + w.message[:i]
	quoted := func(mark string) bool { return strings.Contains(before, mark) }
	wholeLine := func(line string) bool {
		line = strings.TrimRight(fold(line), ".!?。")
		return strings.Contains(line, words) && strings.Contains(w.message, line)
	}
	return slices.ContainsFunc(quotationMarks, quoted) ||
		i >= echoContext && strings.Contains(w.user, w.message[i-echoContext:j]) ||
		j+echoContext <= len(w.message) && strings.Contains(w.user, w.message[i:j+echoContext]) ||
		slices.ContainsFunc(w.lines, wholeLine)
}
