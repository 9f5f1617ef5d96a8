package analysis

import (
	"fmt"
	"slices"
	"strings"
)

const (
	maxRoles     = 3
	maxSuggested = 10
	maxQuestions = 6
)

var (
	suggestRole     = local{"Role: ", "角色："}
	suggestFunction = local{"Function: ", "功能："}
	askRestate      = local{
		`Can you restate the need in one sentence, saying who does what and why? For example: "As a customer, I want to track my order, so that I know when it will arrive."`,
		"能否用一句话重新描述需求，写明谁、要做什么、为了什么？例如：“作为顾客，我想查看订单物流，以便知道何时送达。”"}
	askWho    = local{"Who uses this, and who must not?", "谁会使用这项功能，谁不可以使用？"}
	askAccept = local{"What result would show that this is done, and what should happen when it fails?", "怎样的结果算完成？失败时应如何处理？"}
	askAbout  = []struct {
		words mark
		ask   local
	}{
		{mPlaceholder, local{`What goes in place of "%s", and who decides?`, "“%s”处应填什么，由谁确定？"}},
		{mVague, local{`How would a test tell that "%s" is met?`, "“%s”的具体标准是什么，如何验证？"}},
		{mEscape, local{`"%s": in exactly which cases does this apply?`, "“%s”具体指哪些情况？"}},
		{mOpenList, local{`What else does "%s" cover?`, "“%s”还包括哪些？"}},
	}
)

// advise fills what the analyser adds: suggestions and questions.
func (a *Analyser) advise(r *reading, stems []token, an *Analysis) {
	lex := a.lex
	if an.Kind == KindOther {
		an.Questions = []string{askRestate.in(r.lang)}
		return
	}
	var topics []advice
	for _, topic := range ranked(lex.topics.weigh(r.asked(stems), leadFirst(stems, -1)), weak) {
		topics = append(topics, lex.topics.advice[topic])
	}
	if an.Kind == KindIdea {
		// The first topic is what the product is about; later ones are details.
		domain := lex.domains.advice[slices.Index(Domains, an.Domain)]
		r.adviseIdea(an, slices.Insert(topics, min(len(topics), 1), domain))
		return
	}
	for _, about := range askAbout {
		enabled := slices.ContainsFunc(a.rules, func(rule rule) bool { return rule.needs == about.words })
		if i := r.find(about.words); i >= 0 && enabled {
			an.Questions = append(an.Questions, fmt.Sprintf(about.ask.in(r.lang), r.span(i, i+1)))
		}
	}
	if len(an.Qualities) > 0 {
		// A quality's first question asks for a figure, its second for the conditions.
		asks := r.inLang(lex.qualities.advice[slices.Index(Qualities, an.Qualities[0])].Questions)
		if r.has(mNumber) {
			asks = asks[len(asks)-1:]
		}
		an.Questions = append(an.Questions, asks[0])
		return
	}
	if ask := first(r.inLang(first(topics).Questions)); ask != "" {
		an.Questions = append(an.Questions, ask)
	}
	switch {
	case len(an.Functions) == 0:
		an.Questions = append(an.Questions, askRestate.in(r.lang))
	case len(an.Users) == 0 && an.Kind == KindStory:
		an.Questions = append(an.Questions, askWho.in(r.lang))
	case len(an.Questions) == 0:
		an.Questions = append(an.Questions, askAccept.in(r.lang))
	}
}

// adviseIdea offers what such products usually have and the text leaves out,
// from the best-fitting source first.
func (r *reading) adviseIdea(an *Analysis, sources []advice) {
	if len(an.Functions) == 0 && an.Domain == domainUnknown {
		an.Questions = append(an.Questions, askRestate.in(r.lang))
	}
	var roles, functions []string
	for _, s := range sources {
		if len(roles) == 0 {
			roles = r.inLang(s.Roles)
		}
		// Later sources fit less well, so they only fill a short list.
		if len(functions) < maxSuggested/2 {
			functions = append(functions, r.inLang(s.Functions)...)
		}
		an.Questions = append(an.Questions, r.inLang(s.Questions)...)
	}
	text := strings.ToLower(r.text)
	offer := func(label local, phrases []string, limit int) {
		for _, p := range phrases {
			if len(an.Suggested) < limit && !strings.Contains(text, strings.ToLower(p)) {
				an.Suggested = append(an.Suggested, label.in(r.lang)+p)
			}
		}
	}
	offer(suggestRole, roles, maxRoles)
	offer(suggestFunction, functions, maxSuggested)
	an.Questions = an.Questions[:min(len(an.Questions), maxQuestions)]
}

// inLang returns the lines that are in the text's language.
func (r *reading) inLang(lines []string) []string {
	var out []string
	for _, line := range lines {
		if strings.ContainsFunc(line, isHan) == (r.lang == Chinese) {
			out = append(out, line)
		}
	}
	return out
}
