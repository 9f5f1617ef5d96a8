package analysis

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

//go:embed data/*.yaml
var builtIn embed.FS

// wordFile is the format of the built-in data and of users' word files.
type wordFile struct {
	Wording   map[string]wordList `yaml:"wording"`
	Grammar   map[string]wordList `yaml:"grammar"`
	Qualities map[string]subject  `yaml:"qualities"`
	Domains   map[string]subject  `yaml:"domains"`
	Topics    map[string]subject  `yaml:"topics"`
}

// subject is a quality, a domain or a topic: its cues and what to say about it.
type subject struct {
	Strong wordList `yaml:"strong"`
	Medium wordList `yaml:"medium"`
	Weak   wordList `yaml:"weak"`
	Ignore wordList `yaml:"ignore"`
	advice `yaml:",inline"`
}

// advice holds lines in both languages; each is offered to texts in its own.
type advice struct {
	Roles     wordList `yaml:"roles"`
	Functions wordList `yaml:"functions"`
	Questions []string `yaml:"questions"`
}

// wordList is a YAML list, or one text in which commas and line breaks part
// the phrases, as do spaces between Chinese words.
type wordList []string

// UnmarshalYAML implements yaml.Unmarshaler.
func (w *wordList) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind != yaml.ScalarNode {
		return n.Decode((*[]string)(w))
	}
	for part := range strings.FieldsFuncSeq(n.Value, func(r rune) bool { return r == ',' || r == '\n' || r == '，' || r == '、' }) {
		if strings.ContainsFunc(part, isHan) {
			*w = slices.AppendSeq(*w, strings.FieldsSeq(part))
		} else if part = strings.TrimSpace(part); part != "" {
			*w = append(*w, part)
		}
	}
	return nil
}

// lexicon is all word files, compiled. It is read-only once built.
type lexicon struct {
	lists                      phrases[mark]
	qualities, domains, topics cues
}

// loadLexicon compiles the built-in files.
func loadLexicon() (*lexicon, error) {
	lex := &lexicon{
		lists:     make(phrases[mark], 4096),
		qualities: newCues(listOf(Qualities), 6000),
		domains:   newCues(listOf(Domains), 14000),
		topics:    newCues(nil, 1024),
	}
	files, err := builtIn.ReadDir("data")
	for _, f := range files {
		data, readErr := builtIn.ReadFile("data/" + f.Name())
		err = errors.Join(err, readErr, lex.add(data))
	}
	return lex, err
}

// add extends the lexicon with one word file.
func (lex *lexicon) add(data []byte) error {
	dec := yaml.NewDecoder(bytes.NewReader(data))
	dec.KnownFields(true)
	for {
		var f wordFile
		if err := dec.Decode(&f); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%w (a word file has wording, grammar, qualities, domains and topics; see docs/analysis.md)", err)
		}
		err := errors.Join(
			lex.addLists("wording", f.Wording, wordingLists()),
			lex.addLists("grammar", f.Grammar, grammarLists()),
			lex.qualities.add("qualities", f.Qualities),
			lex.domains.add("domains", f.Domains),
			lex.topics.add("topics", f.Topics),
		)
		if err != nil {
			return err
		}
	}
}

func wordingLists() map[string]mark {
	return map[string]mark{
		"vague": mVague, "escape": mEscape, "open_list": mOpenList, "placeholder": mPlaceholder,
		"measurable": mMeasurable, "pronoun": mPronoun, "allowed": mAllowed,
	}
}

func grammarLists() map[string]mark {
	return map[string]mark{
		"must": mMust, "may": mMay, "not": mNot, "be": mBe, "lead_in": mLeadIn, "enable": mEnable, "to": mTo,
		"preposition": mPreposition, "determiner": mDeterminer, "indefinite": mIndefinite, "and": mAnd,
		"clause": mClause, "condition": mCondition, "when": mWhen, "of": mOf, "only": mOnly, "as": mAs,
		"speaker": mSpeaker, "wish": mWish, "benefit": mBenefit, "build": mBuild, "product": mProduct,
		"feature": mFeature, "role": mRole, "verb": mVerb, "state": mState,
		"participle": mParticiple, "number": mNumber, "plain": mPlain, "pitch": mPitch, "aside": mAside,
	}
}

func (lex *lexicon) addLists(section string, lists map[string]wordList, marks map[string]mark) error {
	var buf []token
	for name, words := range lists {
		m, ok := marks[name]
		if !ok {
			return unknownName(section, name, slices.Sorted(maps.Keys(marks)))
		}
		set := func(old mark) mark { return old | m }
		for _, w := range words {
			buf = tokenise(buf[:0], w)
			lex.lists.update(buf, set)
			if m&(mRole|mProduct|mVerb) != 0 && w != "" && isLetter(w[len(w)-1]) {
				buf = tokenise(buf[:0], withS(w))
				lex.lists.update(buf, set)
			}
		}
	}
	return nil
}

// withS gives a noun's plural or a verb's third person.
func withS(w string) string {
	switch n := len(w); {
	case n > 1 && w[n-1] == 'y' && !strings.ContainsRune("aeou", rune(w[n-2])):
		return w[:n-1] + "ies"
	case w[n-1] == 's' || w[n-1] == 'x' || strings.HasSuffix(w, "ch") || strings.HasSuffix(w, "sh"):
		return w + "es"
	}
	return w + "s"
}

func unknownName(section, name string, valid []string) error {
	return fmt.Errorf("%s: %q is unknown; use one of %s", section, name, strings.Join(valid, ", "))
}
