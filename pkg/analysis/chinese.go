package analysis

import "unicode/utf8"

// A Chinese function phrase has this many characters.
const (
	minPhraseRunes  = 2
	maxPhraseRunes  = 40
	maxFeatureRunes = 14 // in a description, where longer clauses are sales talk
)

// chineseFunctions takes, clause by clause, what follows a word such as 应,
// 可以 or 支持, or a clause that opens with a verb.
func (r *reading) chineseFunctions(kind Kind, goal int) []string {
	var out []string
	from := 0
	if kind == KindStory {
		from = goal
	}
	for i := from; i < len(r.terms) && len(out) < maxExtracted; i++ {
		end := r.seek(i, mBreak|mBenefit)
		start, ok := r.predicate(i, end)
		if kind == KindStory && i == goal {
			start, ok = i, true
		}
		if product := r.seek(i, mProduct); kind == KindIdea && product < end && r.within(i, product, mIndefinite|mBuild|mBe) {
			start, ok = r.after(product, mIndefinite|mBuild|mBe|mBreak), true
		} else if kind == KindIdea && i == 0 && r.at(end-1).is(mProduct) {
			start, ok = 0, true
		}
		if ok {
			out = r.splitClause(out, start, end, kind == KindIdea)
		}
		if i = end; r.at(end).is(mBenefit) {
			i = r.seek(end, mBreak)
		}
	}
	if out == nil && kind == KindStatement && r.has(mVerb) {
		return r.splitClause(nil, 0, r.seek(0, mBreak), false)
	}
	return out
}

// predicate returns where the clause from i to end starts to say what is done.
func (r *reading) predicate(i, end int) (int, bool) {
	if modal := r.seek(i, mModal|mEnable|mWish); modal < end && !r.at(end-1).is(mWhen) {
		if r.at(modal).is(mNot) {
			return modal, true
		}
		return r.skip(modal, mEnable|mWish), true
	}
	if r.at(end-1).is(mWhen) || r.at(i).is(mCondition) {
		return 0, false
	}
	if when := r.seek(i, mWhen); when < end {
		i = when + 1
	}
	i = r.skip(i, mRole|mProduct|mLeadIn|mAnd)
	return i, r.at(i).is(mVerb) || r.at(i).is(mPreposition) && r.within(i, end, mVerb) || r.within(i, min(i+3, end), mVerb) && r.within(i, end, mAnd)
}

// splitClause appends the functions that a clause lists. An idea lists bare
// features; in a statement, 和 more often joins two objects of one verb.
func (r *reading) splitClause(out []string, start, end int, idea bool) []string {
	for i := start; i <= end; i++ {
		t := r.at(i)
		twoActions := r.at(i+1).is(mVerb) && r.within(start, i-1, mVerb) && !r.at(i+2).is(mBreak|mAnd)
		namesProduct := t.is(mOf) && r.within(i, end, mProduct) && !r.within(i+1, end, mOf)
		splits := t.is(mAnd) && (idea || twoActions) || idea && namesProduct
		if i < end && !splits {
			continue
		}
		if phrase := r.feature(start, i, idea); phrase != "" {
			out = append(out, phrase)
		}
		start = i + 1
	}
	return out
}

// feature strips what frames a function: 支持…功能, 让用户…, …工具.
func (r *reading) feature(start, end int, idea bool) string {
	if open := r.seek(start, mOpenList); open < end {
		end = open
	}
	for start < end && !r.at(start).is(mNot) && r.leadsIn(start, idea) {
		start++
	}
	if idea && r.at(end-1).is(mRole) && !r.within(start, end, mVerb) {
		return "" // 面向大学生
	}
	for end > start && (r.at(end-1).is(mOf|mAnd) || r.span(end-1, end) == "功能" || idea && r.at(end-1).is(mProduct)) {
		end--
	}
	phrase, most := r.span(start, end), maxPhraseRunes
	if idea {
		most = maxFeatureRunes
	}
	if n := utf8.RuneCountInString(phrase); n < minPhraseRunes || n > most || idea && end == start+1 && r.at(start).is(mVague|mFeature) {
		return ""
	}
	return phrase
}

func (r *reading) leadsIn(i int, idea bool) bool {
	t := r.at(i)
	actor := t.is(mRole|mProduct|mSpeaker) && !r.at(i+1).is(mFeature) &&
		(r.at(i+1).is(mVerb|mModal|mPreposition|mLeadIn) || r.at(i-1).is(mEnable))
	return actor || t.is(mModal|mEnable|mLeadIn|mWish|mAnd|mOf) || idea && t.is(mIndefinite|mSpeaker)
}
