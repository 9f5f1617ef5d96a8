package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Item is one row of a batch.
type Item struct {
	// Ref is the user's own id for the row; when empty, its position is cited.
	Ref string
	// Text is the requirement.
	Text string
	// Analysis is nil for a row that got none.
	Analysis *Analysis
}

const (
	maxQuoteBytes = 1200 // of a requirement quoted in an outline
	maxCited      = 12   // rows cited for one role, question or suggestion
)

var (
	titleDraft       = local{"Draft requirements", "需求文档草稿"}
	headingGoal      = local{"Goal", "目标"}
	headingUsers     = local{"Users", "用户角色"}
	headingFunctions = local{"Functional requirements", "功能需求"}
	headingScenarios = local{"Scenarios", "使用场景"}
	headingQualities = local{"Quality requirements", "质量需求"}
	headingSuggested = local{"Suggested additions (not from the author)", "建议补充（非作者原文）"}
	headingQuestions = local{"Open questions", "待确认问题"}
	headingOther     = local{"Not read as requirements", "未识别为需求"}
	headingFailed    = local{"Not analysed", "未能分析"}
	headingGeneral   = local{"General", "通用"}
	noteUncovered    = local{"Nothing covers: ", "尚未涉及："}
	noteUnstated     = local{"Not stated yet.", "原文未说明。"}
	noteMore         = local{" and %d more", " 及另外 %d 条"}
	listSeparator    = local{", ", "、"}
)

// Label is the quality's name for a reader.
func (q Quality) Label(lang Lang) string {
	names := [...]string{"性能", "安全性", "易用性", "界面外观", "可用性", "容错性", "可扩展性", "可维护性", "可移植性", "运行环境", "法律合规"}
	if i := slices.Index(Qualities, q); i >= 0 && lang == Chinese {
		return names[i]
	}
	return capitalised(strings.ReplaceAll(string(q), "_", " "))
}

func capitalised(s string) string {
	if s == "" || !isLetter(s[0]) {
		return s
	}
	return strings.ToUpper(s[:1]) + s[1:]
}

// ideaOutline drafts a document for one idea.
func ideaOutline(text string, an *Analysis) string {
	d := document{lang: an.Lang}
	d.heading(1, titleDraft.in(d.lang))
	d.heading(2, headingGoal.in(d.lang))
	d.paragraph(clip(text, maxQuoteBytes))
	for _, s := range []struct {
		heading  local
		lines    []string
		required bool
	}{
		{headingUsers, an.Users, true},
		{headingFunctions, an.Functions, true},
		{headingScenarios, an.Scenarios, false},
		{headingQualities, labels(an.Qualities, d.lang), true},
		{headingSuggested, an.Suggested, false},
		{headingQuestions, an.Questions, false},
	} {
		if len(s.lines) == 0 && !s.required {
			continue
		}
		d.heading(2, s.heading.in(d.lang))
		for _, line := range s.lines {
			d.bullet("", line)
		}
		if len(s.lines) == 0 {
			d.paragraph(noteUnstated.in(d.lang))
		}
	}
	return d.String()
}

func labels(qualities []Quality, lang Lang) []string {
	out := make([]string, len(qualities))
	for i, q := range qualities {
		out[i] = q.Label(lang)
	}
	return out
}

// BatchOutline drafts a requirements document in Markdown for a whole batch,
// in the language of most rows. Every row appears in it, under its id.
func BatchOutline(title string, items []Item) string {
	b := sortBatch(items)
	d := document{lang: mainLang(items)}
	d.heading(1, cmp.Or(oneLine(title), titleDraft.in(d.lang)))
	d.rows(2, headingGoal.in(d.lang), b.ideas)
	d.citations(headingUsers, &b.users)
	if len(b.functions.groups) > 0 {
		d.heading(2, headingFunctions.in(d.lang))
	}
	for _, g := range b.functions.bySize() {
		d.rows(3, cmp.Or(capitalised(g.name), headingGeneral.in(d.lang)), g.rows)
	}
	d.qualities(b)
	d.citations(headingSuggested, &b.suggested)
	d.citations(headingQuestions, &b.questions)
	d.rows(2, headingOther.in(d.lang), b.other)
	d.rows(2, headingFailed.in(d.lang), b.failed)
	return d.String()
}

func mainLang(items []Item) Lang {
	chinese := 0
	for _, it := range items {
		if DetectLang(it.Text) == Chinese {
			chinese++
		}
	}
	if 2*chinese > len(items) {
		return Chinese
	}
	return English
}

// batch is a batch's rows, sorted into the sections of its document.
type batch struct {
	ideas, other, failed                   []*Item
	users, functions, suggested, questions grouping
	qualities                              map[Quality][]*Item // by main quality; "" for none named
	covered                                map[Quality]bool
}

func sortBatch(items []Item) *batch {
	b := &batch{qualities: map[Quality][]*Item{}, covered: map[Quality]bool{}}
	for i, it := range items {
		if it.Ref == "" {
			it.Ref = fmt.Sprintf("#%d", i+1)
		}
		if it.Analysis == nil {
			b.failed = append(b.failed, &it)
			continue
		}
		b.place(&it)
		b.users.add(&it, it.Analysis.Users...)
		b.suggested.add(&it, it.Analysis.Suggested...)
		b.questions.add(&it, it.Analysis.Questions...)
		for _, q := range it.Analysis.Qualities {
			b.covered[q] = true
		}
	}
	return b
}

func (b *batch) place(it *Item) {
	an := it.Analysis
	switch {
	case an.Kind == KindIdea:
		b.ideas = append(b.ideas, it)
		return
	case an.Type == TypeNone:
		b.other = append(b.other, it)
		return
	case an.Type != TypeQuality:
		b.functions.add(it, first(an.Users))
	}
	if an.Type != TypeFunctional {
		main := known(Qualities, first(an.Qualities))
		b.qualities[main] = append(b.qualities[main], it)
	}
}

func first[T any](values []T) (v T) {
	if len(values) > 0 {
		return values[0]
	}
	return v
}

// grouping gathers rows under names, whatever their letter case.
type grouping struct {
	index  map[string]*group
	groups []*group
}

type group struct {
	name string
	rows []*Item
}

func (g *grouping) add(it *Item, names ...string) {
	if g.index == nil {
		g.index = map[string]*group{}
	}
	for _, name := range names {
		key := strings.ToLower(name)
		found := g.index[key]
		if found == nil {
			found = &group{name: name}
			g.index[key], g.groups = found, append(g.groups, found)
		}
		found.rows = append(found.rows, it)
	}
}

func (g *grouping) bySize() []*group {
	slices.SortStableFunc(g.groups, func(a, b *group) int { return len(b.rows) - len(a.rows) })
	return g.groups
}

func (d *document) rows(level int, heading string, rows []*Item) {
	if len(rows) > 0 {
		d.heading(level, heading)
	}
	for _, it := range rows {
		d.bullet(it.Ref, clip(it.Text, maxQuoteBytes))
	}
}

func (d *document) citations(heading local, g *grouping) {
	if len(g.groups) > 0 {
		d.heading(2, heading.in(d.lang))
	}
	for _, found := range g.bySize() {
		refs := make([]string, min(len(found.rows), maxCited))
		for i := range refs {
			refs[i] = found.rows[i].Ref
		}
		cited := strings.Join(refs, listSeparator.in(d.lang))
		if more := len(found.rows) - len(refs); more > 0 {
			cited += fmt.Sprintf(noteMore.in(d.lang), more)
		}
		d.bullet("", found.name+" ("+cited+")")
	}
}

func (d *document) qualities(b *batch) {
	d.heading(2, headingQualities.in(d.lang))
	uncovered := slices.DeleteFunc(slices.Clone(Qualities), func(q Quality) bool { return b.covered[q] })
	if len(uncovered) > 0 {
		d.paragraph(noteUncovered.in(d.lang) + strings.Join(labels(uncovered, d.lang), listSeparator.in(d.lang)))
	}
	for _, q := range Qualities {
		d.rows(3, q.Label(d.lang), b.qualities[q])
	}
	d.rows(3, headingGeneral.in(d.lang), b.qualities[""])
}
