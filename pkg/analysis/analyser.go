package analysis

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
)

// Config adjusts the rules and the word lists. The zero value is the default.
type Config struct {
	// Disable names the rules to switch off.
	Disable []string `yaml:"disable"`
	// Words are paths of word files that extend the built-in ones.
	Words []string `yaml:"words"`
}

// Analyser reads requirements without a model, and checks their wording on
// every tier. It is safe for concurrent use.
type Analyser struct {
	lex   *lexicon
	rules []rule
}

// sharedLexicon serves every Analyser that has no word files of its own.
var sharedLexicon = sync.OnceValues(loadLexicon)

// New builds an Analyser. Its error lists every mistake in cfg.
func New(cfg Config) (*Analyser, error) {
	load := sharedLexicon
	if len(cfg.Words) > 0 {
		load = loadLexicon
	}
	lex, err := load()
	if err != nil {
		return nil, fmt.Errorf("built-in word files: %w", err)
	}
	var mistakes []error
	for _, path := range cfg.Words {
		data, err := os.ReadFile(path)
		if err != nil {
			mistakes = append(mistakes, fmt.Errorf("analysis.words: %w; give the path of a YAML word file", err))
		} else if err := lex.add(data); err != nil {
			mistakes = append(mistakes, fmt.Errorf("analysis.words: %s: %w", path, err))
		}
	}
	a := &Analyser{lex: lex}
	var names []string
	for _, r := range allRules() {
		names = append(names, r.Name)
		if !slices.Contains(cfg.Disable, r.Name) {
			a.rules = append(a.rules, r)
		}
	}
	for _, name := range cfg.Disable {
		if !slices.Contains(names, name) {
			mistakes = append(mistakes, unknownName("analysis.disable", name, names))
		}
	}
	if len(mistakes) > 0 {
		return nil, errors.Join(mistakes...)
	}
	return a, nil
}

// buffers spares each job its largest allocation. Longer texts outgrow them.
var buffers = sync.Pool{New: func() any { return new([256]token) }}

// Offline fills the nine fields from word lists and templates.
func (a *Analyser) Offline(text string) Analysis {
	buf := buffers.Get().(*[256]token)
	defer buffers.Put(buf)
	r := read(buf[:0], text, a.lex.lists)
	stems := a.lex.stems(&r)

	var an Analysis
	ev := a.lex.weigh(&r, stems)
	an.Kind = r.kind(ev)
	an.Domain = r.domain(an.Kind, ev)
	an.Type, an.Qualities = r.classify(an.Kind, ev)
	if an.Kind != KindOther {
		r.extract(&an, &a.lex.domains)
	}
	a.advise(&r, stems, &an)
	for _, l := range an.lists() {
		*l = tidy(*l)
	}
	return an
}

// Finish adds what code adds on every tier: the language, the findings, the
// score, and an outline for an idea that has none. No list is left nil.
func (a *Analyser) Finish(text string, an *Analysis) {
	buf := buffers.Get().(*[256]token)
	defer buffers.Put(buf)
	r := read(buf[:0], text, a.lex.lists)

	an.Lang = r.lang
	an.Findings, an.Score = check(&r, an.Kind, a.rules)
	if an.Qualities == nil {
		an.Qualities = []Quality{}
	}
	for _, l := range an.lists() {
		if *l == nil {
			*l = []string{}
		}
	}
	if an.Kind == KindIdea && an.Outline == "" {
		an.Outline = ideaOutline(text, an)
	}
}

func (a *Analysis) lists() [5]*[]string {
	return [...]*[]string{&a.Functions, &a.Users, &a.Scenarios, &a.Suggested, &a.Questions}
}
