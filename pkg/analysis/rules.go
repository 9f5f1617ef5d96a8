package analysis

import (
	"slices"
	"strings"
)

// Rule describes one check on wording.
type Rule struct {
	// Name is the rule's name in findings and in Config.Disable.
	Name string
	// Counts says whether a finding lowers the score; otherwise it is a hint.
	Counts bool
	// Penalty is the points that one finding costs.
	Penalty int
}

// Rules lists the checks on wording, in the order of their findings.
func Rules() []Rule {
	var out []Rule
	for _, r := range allRules() {
		out = append(out, r.Rule)
	}
	return out
}

const (
	maxFindings  = 8 // of one rule
	maxPenalised = 3 // findings of one rule that cost points
)

type rule struct {
	Rule
	// only is the kind of text that the rule is for; empty is any.
	only Kind
	// needs skips the rule unless a term has one of these marks.
	needs mark
	// test returns the offending words; if nil, they are the terms with needs.
	test func(*reading) (words string, fires bool)
	hint local
}

func allRules() []rule {
	named := func(name string, penalty int) Rule { return Rule{name, penalty > 0, penalty} }
	return []rule{
		{named("not_a_requirement", 70), KindOther, 0, func(*reading) (string, bool) { return "", true }, local{
			"Say who needs to do what, and why.", "请写明谁需要做什么，以及为什么。"}},
		{named("placeholder", 30), "", mPlaceholder, nil, local{
			"Fill this in, or say who will decide it and by when.", "请补全内容，或写明由谁在何时确定。"}},
		{named("vague_word", 15), "", mVague, nil, local{
			"Replace it with something that a test can check: a number, a standard or an example.",
			"请换成可验证的说法：数值、标准或示例。"}},
		{named("escape_clause", 15), "", mEscape, nil, local{
			"State exactly when this applies, or remove the way out.", "请写明适用的确切条件，或删去这一保留说法。"}},
		{named("open_list", 10), "", mOpenList, nil, local{
			"List every item, so that it is clear when the work is done.", "请列出全部项目，以便判断何时算完成。"}},
		{named("unmeasured_quality", 15), KindStatement, mMeasurable, unmeasured, local{
			"Give a number, its unit and the load at which it must hold.", "请给出数值、单位以及适用的负载条件。"}},
		{named("several_obligations", 10), KindStatement, mMust, severalObligations, local{
			"Split it, so that each obligation can be tested alone.", "请拆分为多条，使每项要求可以单独验证。"}},
		{named("story_no_role", 20), KindStory, 0, storyLacksRole, local{
			`Say who wants this: "As a <role>, I want ...".`, "请写明是谁的需求：“作为<角色>，我想……”。"}},
		{named("story_no_goal", 30), KindStory, 0, storyLacksGoal, local{
			`Say what the role wants to do: "I want to ...".`, "请写明该角色想做什么：“我想……”。"}},
		{named("story_no_benefit", 0), KindStory, 0, func(r *reading) (string, bool) { return "", !r.has(mBenefit) }, local{
			`Consider saying why: "so that ...".`, "建议补充目的：“以便……”。"}},
		{named("pronoun", 0), KindStatement, mPronoun, pronounSubject, local{
			"Name the thing, so that the requirement stands alone.", "请写出具体对象，使这条需求可以独立理解。"}},
		{named("passive", 0), KindStatement, mBe, passive, local{
			"Consider saying who or what does this.", "建议写明由谁来执行。"}},
		{named("negative", 0), KindStatement, mNot, negative, local{
			"Consider saying what must happen instead.", "建议同时写明应当发生什么。"}},
	}
}

// check runs the rules. Of an analysis they see only the kind, so tiers that
// agree on it agree on the findings and the score.
func check(r *reading, kind Kind, rules []rule) (findings []Finding, score int) {
	var present mark
	for _, t := range r.terms {
		present |= t.marks
	}
	findings, score = []Finding{}, 100
	for i := range rules {
		rule := &rules[i]
		if rule.only != "" && rule.only != kind || rule.needs != 0 && present&rule.needs == 0 {
			continue
		}
		before := len(findings)
		findings = rule.apply(r, findings)
		score -= rule.Penalty * min(len(findings)-before, maxPenalised)
	}
	return findings, max(score, 0)
}

func (rule *rule) apply(r *reading, findings []Finding) []Finding {
	found := func(words string) Finding { return Finding{rule.Name, words, rule.hint.in(r.lang)} }
	if rule.test != nil {
		if words, fires := rule.test(r); fires {
			findings = append(findings, found(words))
		}
		return findings
	}
	var s story // whose role describes a person, and promises nothing
	if rule.needs == mVague {
		if told, ok := r.story(); ok {
			s = told
		}
	}
	before := len(findings)
	for i, t := range r.terms {
		if !t.is(rule.needs) || s.roleStart <= i && i < s.roleEnd || len(findings)-before == maxFindings {
			continue
		}
		words := r.span(i, i+1)
		if !slices.ContainsFunc(findings[before:], func(f Finding) bool { return strings.EqualFold(f.Words, words) }) {
			findings = append(findings, found(words))
		}
	}
	return findings
}

func unmeasured(r *reading) (string, bool) {
	// A number before the first word, or tied to one, labels the row: "NFR-12".
	for i := r.find(mWord|mHan) + 1; i < len(r.terms); i++ {
		if r.at(i).is(mNumber) && (!r.at(i-1).is(mJoined) || r.at(i-1).is(mNumber)) {
			return "", false
		}
	}
	// What is merely shown or stored needs no target: "display the response time".
	i := r.find(mMeasurable)
	verb := r.mainVerb()
	return r.span(i, i+1), r.at(i).is(mVague) || verb > i || !r.at(verb).is(mVerb)
}

func severalObligations(r *reading) (string, bool) {
	for i := r.find(mMust) + 1; i < len(r.terms); i++ {
		if r.at(i).is(mMust) && !r.at(i-1).is(mMust) {
			return r.span(i, i+1), true
		}
	}
	return "", false
}

func storyLacksRole(r *reading) (string, bool) {
	s, ok := r.story()
	if !ok { // a model saw a story in another form
		return "", !r.has(mRole)
	}
	return "", s.roleStart >= s.roleEnd && !r.within(0, s.wish, mRole)
}

func storyLacksGoal(r *reading) (string, bool) {
	s, ok := r.story()
	return "", ok && r.at(s.goal).is(mStop|mBenefit)
}

// pronounSubject fires only on an opening pronoun, which can refer to nothing.
// "It shall be possible to" is an idiom.
func pronounSubject(r *reading) (string, bool) {
	return r.span(0, 1), r.at(0).is(mPronoun) && r.at(1).is(mModal) && !r.within(0, r.seek(0, mBreak), mLeadIn)
}

func passive(r *reading) (string, bool) {
	for i, t := range r.terms {
		if t.is(mBe) && r.at(i-1).is(mModal) && r.participle(i+1) {
			return r.span(i, i+2), !strings.Contains(r.span(i, r.seek(i, mStop)), " by ")
		}
	}
	return "", false
}

func negative(r *reading) (string, bool) {
	for i, t := range r.terms {
		if t.is(mModal) && t.is(mNot) {
			return r.span(i, i+1), true
		}
	}
	return "", false
}
