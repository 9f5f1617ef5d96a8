package analysis

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bytedance/sonic"
)

// Bounds on what is kept of a reply. Even if JSON escapes every byte, a result
// stays under half of NATS's 1 MiB message limit.
const (
	maxPhrases      = 16
	maxPhraseBytes  = 400
	maxOutlineBytes = 24 << 10
	// maxCandidates keeps the search for an object linear in the reply's size.
	maxCandidates = 32
)

// The errors quote nothing of the reply, since they are logged.
var (
	errNoObject  = errors.New("the reply holds no JSON object")
	errCutOff    = errors.New("the reply ends before its answer does")
	errMalformed = errors.New("the reply's JSON is malformed or has a value of the wrong type")
	errKind      = errors.New(`the reply's "kind" is missing or not idea, story, statement or other`)
	errType      = errors.New(`the reply's "type" is missing or not functional, quality, both or none`)
	errNoLists   = errors.New("the reply has none of the lists that were asked for")
	errNoOutline = errors.New(`the reply's "outline" is missing or empty`)
)

// wire is all that a model may say: it has no findings, score or language.
type wire[L ~[]string] struct {
	Kind      Kind   `json:"kind"`
	Type      Type   `json:"type"`
	Qualities L      `json:"qualities,omitempty"`
	Domain    Domain `json:"domain"`
	Functions L      `json:"functions,omitempty"`
	Users     L      `json:"users,omitempty"`
	Scenarios L      `json:"scenarios,omitempty"`
	Suggested L      `json:"suggested,omitempty"`
	Questions L      `json:"questions,omitempty"`
	Outline   string `json:"outline,omitempty"`
}

// list is a list of strings, which a model may give as a single string.
type list []string

// UnmarshalJSON implements json.Unmarshaler.
func (l *list) UnmarshalJSON(data []byte) error {
	if len(data) > 0 && data[0] == '"' {
		*l = list{""}
		return sonic.ConfigStd.Unmarshal(data, &(*l)[0])
	}
	return sonic.ConfigStd.Unmarshal(data, (*[]string)(l))
}

// Parse reads a model's reply to one step and returns the fields that the step
// owns. It repairs what is harmless: code fences, reasoning and prose around
// the object, letter case, missing lists, extra keys, an unknown domain or
// quality. Anything else is an error, which never quotes the reply.
func Parse(step Step, reply string) (Analysis, error) {
	reply = strings.TrimSpace(reply)
	// A bare object goes first: its strings may well mention </think>.
	if strings.HasPrefix(reply, "{") && strings.HasSuffix(reply, "}") {
		if an, _, err := decode(step, reply); err == nil {
			return an, nil
		}
	}
	answer, ok := afterReasoning(reply)
	if !ok {
		return Analysis{}, errCutOff
	}
	return search(step, answer)
}

// afterReasoning drops a reasoning block, whose opening tag some servers omit.
// It reports false when the block never ends, so that no draft inside it is
// taken for the answer.
func afterReasoning(reply string) (string, bool) {
	lower := lowerASCII(reply)
	for _, tag := range []string{"think>", "thinking>", "reasoning>"} {
		opened := strings.HasPrefix(lower, "<"+tag)
		end := strings.Index(lower, "</"+tag)
		if end >= 0 && (opened || !endsInString(reply[:end])) {
			return reply[end+len("</"+tag):], true
		}
		if opened {
			return "", false
		}
	}
	return reply, true
}

// endsInString reports whether s stops inside a string of a JSON object.
func endsInString(s string) bool {
	start := objectStart(s, max(0, strings.LastIndex(s, "{")))
	if start < 0 {
		return false
	}
	_, inString := objectEnd(s[start:])
	return inString
}

// search picks the answer among the objects in s: the fullest valid one, and
// of equals the last, since drafts and examples come before the answer.
func search(step Step, s string) (Analysis, error) {
	var best Analysis
	bestLists, failure := -1, errNoObject
	for at, tries := objectStart(s, 0), 0; at >= 0; tries++ {
		size, _ := objectEnd(s[at:])
		if tries == maxCandidates {
			return Analysis{}, errMalformed
		}
		if size < 0 {
			bestLists, failure = -1, errCutOff // what came before was a draft
			at = objectStart(s, at+1)
			continue
		}
		an, lists, err := decode(step, s[at:at+size])
		if err != nil {
			failure, size = err, 1 // the answer may be nested in this object
			if lists > bestLists {
				bestLists = -1 // a bad answer is not mended by an example before it
			}
		} else if lists >= bestLists {
			best, bestLists = an, lists
		}
		at = objectStart(s, at+size)
	}
	if bestLists < 0 {
		return Analysis{}, failure
	}
	return best, nil
}

// objectStart finds the next brace that a key follows, or -1.
func objectStart(s string, from int) int {
	for {
		i := strings.IndexByte(s[from:], '{')
		if i < 0 {
			return -1
		}
		from += i + 1
		if strings.HasPrefix(strings.TrimLeft(s[from:], " \t\r\n"), `"`) {
			return from - 1
		}
	}
}

// objectEnd returns the length of the object that s starts with, or -1 and
// whether s ends inside one of its strings.
func objectEnd(s string) (size int, inString bool) {
	depth := 0
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case inString:
		case c == '{':
			depth++
		case c == '}':
			if depth--; depth == 0 {
				return i + 1, false
			}
		}
	}
	return -1, inString
}

// decode reads one object, and counts the lists that it has.
// Nearly every reply has real lists, which decode at twice the speed.
func decode(step Step, object string) (an Analysis, lists int, err error) {
	if an, lists, err = decodeAs[[]string](step, object); errors.Is(err, errMalformed) {
		return decodeAs[list](step, object)
	}
	return an, lists, err
}

func decodeAs[L ~[]string](step Step, object string) (an Analysis, lists int, err error) {
	var w wire[L]
	if sonic.ConfigStd.UnmarshalFromString(object, &w) != nil {
		return an, 0, errMalformed
	}
	for _, l := range [...]L{w.Functions, w.Users, w.Scenarios, w.Suggested, w.Questions} {
		if l != nil {
			lists++
		}
	}
	all := w.repair()
	classifies := step == StepAnalyse || step == StepClassify
	switch {
	case classifies && all.Kind == "":
		return an, lists, errKind
	case classifies && all.Type == "":
		return an, lists, errType
	case step == StepExtract && lists == 0:
		return an, 0, errNoLists
	case step == StepDraft && all.Outline == "":
		return an, 0, errNoOutline
	}
	an.Take(step, &all)
	return an, lists, nil
}

func (w *wire[L]) repair() Analysis {
	an := Analysis{
		Kind: known(Kinds, w.Kind), Type: known(Types, w.Type), Domain: known(Domains, w.Domain),
		Qualities: make([]Quality, 0, min(len(w.Qualities), len(Qualities))),
		Functions: tidy(w.Functions), Users: tidy(w.Users), Scenarios: tidy(w.Scenarios),
		Suggested: tidy(w.Suggested), Questions: tidy(w.Questions),
		Outline: clip(strings.TrimSpace(w.Outline), maxOutlineBytes),
	}
	if an.Domain == "" {
		an.Domain = domainUnknown
	}
	for _, name := range w.Qualities {
		if q := known(Qualities, Quality(name)); q != "" && !slices.Contains(an.Qualities, q) {
			an.Qualities = append(an.Qualities, q)
		}
	}
	return an
}

// known returns the vocabulary's spelling of name, or "".
func known[S ~string](vocabulary []S, name S) S {
	if slices.Contains(vocabulary, name) {
		return name
	}
	words := strings.FieldsFunc(strings.ToLower(string(name)), func(r rune) bool { return r == '-' || unicode.IsSpace(r) })
	for _, joint := range []string{"_", ""} { // "look and feel", "e-commerce"
		if name = S(strings.Join(words, joint)); slices.Contains(vocabulary, name) {
			return name
		}
	}
	return ""
}

// tidy bounds a list in place, and drops blanks and repeats. It is never nil.
func tidy(phrases []string) []string {
	if phrases == nil {
		return []string{}
	}
	out := phrases[:0]
	for _, p := range phrases {
		if p = clip(oneLine(p), maxPhraseBytes); p != "" && !slices.Contains(out, p) {
			if out = append(out, p); len(out) == maxPhrases {
				break
			}
		}
	}
	return out
}

// oneLine turns line breaks and other control characters into single spaces.
func oneLine(s string) string {
	if !strings.ContainsFunc(s, unicode.IsControl) {
		return strings.TrimSpace(s)
	}
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return unicode.IsControl(r) || unicode.IsSpace(r) }), " ")
}

// clip cuts s to at most limit bytes, between characters, and marks the cut.
func clip(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	limit -= len("…")
	for limit > 0 && !utf8.RuneStart(s[limit]) {
		limit--
	}
	return s[:limit] + "…"
}

// lowerASCII lowers A to Z only, so that offsets into s stay valid.
func lowerASCII(s string) string {
	b := []byte(s)
	for i, c := range b {
		if 'A' <= c && c <= 'Z' {
			b[i] = c | 0x20
		}
	}
	return string(b)
}
