package analysis

import "strings"

const (
	maxExtracted = 10 // phrases in one list
	// A function is a verb, its object and what else fits in this many words.
	storyWords     = 6
	statementWords = 8
)

// extract fills the functions, users and scenarios, in the author's words.
func (r *reading) extract(an *Analysis) {
	s, _ := r.story()
	if an.Kind == KindStory && s.roleStart < s.roleEnd {
		an.Users = []string{r.persona(s)}
	} else {
		an.Users = r.collect(r.roleAt)
	}
	an.Scenarios = r.collect(r.scenarioAt)
	switch {
	case an.Type == TypeQuality && !r.acts():
	case r.lang == Chinese:
		an.Functions = r.chineseFunctions(an.Kind, s.goal)
	case an.Kind == KindStory:
		an.Functions = r.storyFunctions(s)
	case an.Kind == KindIdea:
		an.Functions = r.ideaFunctions()
	default:
		an.Functions = r.statementFunctions()
	}
}

// collect gathers distinct phrases; at returns the one at a term, if any, and
// the term to go on from.
func (r *reading) collect(at func(i int) (phrase string, next int)) []string {
	var out []string
	for i := 0; i < len(r.terms) && len(out) < maxExtracted; {
		phrase, next := at(i)
		if phrase != "" && !mentions(out, phrase) {
			out = append(out, phrase)
		}
		i = max(next, i+1)
	}
	return out
}

// mentions reports whether phrases has phrase, in the singular or the plural.
func mentions(phrases []string, phrase string) bool {
	for _, p := range phrases {
		if strings.EqualFold(strings.TrimSuffix(p, "s"), strings.TrimSuffix(phrase, "s")) {
			return true
		}
	}
	return false
}

// persona is a story's role, less a long description of it.
func (r *reading) persona(s story) string {
	end := s.roleEnd
	if cut := r.seek(s.roleStart, mClause|mCondition); cut < end && cut > s.roleStart {
		end = cut
	}
	return strings.Trim(r.span(s.roleStart, end), "*_ ")
}

func (r *reading) roleAt(i int) (string, int) {
	if !r.at(i).is(mRole) {
		return "", i
	}
	start, end := i, r.skip(i, mRole)
	if r.lang == Chinese {
		if r.at(end).is(mFeature) {
			return "", end // 用户信息
		}
		return r.span(i, i+1), i
	}
	if next := r.at(end); (next.bare() || next.is(mFeature)) && !strings.HasSuffix(r.span(i, end), "s") && !strings.HasSuffix(r.span(end, end+1), "ed") {
		return "", end // "customer address"
	}
	for start > i-2 && r.at(start-1).bare() || start > i-reach && r.at(start-1).is(mJoined) {
		start--
	}
	if r.at(start-1).is(mModal|mTo) && start < i {
		start++ // an unlisted verb
	}
	return r.span(start, end), end
}

func (r *reading) scenarioAt(i int) (string, int) {
	t := r.at(i)
	if t.is(mWhen) && r.at(i+1).is(mBreak|mModal|mLeadIn|mProduct|mVerb) && !t.is(mBreak) {
		start := r.after(i, mBreak|mModal|mWish)
		if start < i-1 && !r.within(start, i, mCondition) {
			return r.span(start, i+1), i
		}
	}
	if !t.is(mCondition) {
		return "", i
	}
	end := r.seek(i+1, mBreak|mMust|mBenefit|mWhen)
	switch {
	case r.at(end).is(mWhen):
		end++
	case r.at(end).is(mMust) && r.lang == English:
		// With no comma, the main clause starts at its subject's article.
		if subject := r.after(end, mDeterminer|mIndefinite|mPronoun) - 1; subject > i+2 {
			end = subject
		}
	}
	if end = r.trim(i, end); end < i+3 {
		return "", i
	}
	return r.span(i, end), end
}

// trim moves end back over words that cannot close a phrase.
func (r *reading) trim(start, end int) int {
	for end > start+1 && r.at(end-1).is(mPreposition|mAnd|mIndefinite|mLeadIn|mClause|mBreak|mOf|mBe) {
		end--
	}
	return end
}

func (r *reading) storyFunctions(s story) []string {
	start := s.goal
	if r.at(start).is(mStop | mBenefit) {
		return nil
	}
	// "I want a dark theme" has no verb but the wish.
	if r.at(start-1).is(mWish) && !r.at(start).is(mNot) {
		start--
	}
	return r.actions(nil, start, storyWords)
}

func (r *reading) statementFunctions() []string {
	var out []string
	for i, t := range r.terms {
		if !t.is(mModal) || len(out) >= maxExtracted || t.is(mMay) && r.within(r.after(i, mStop), i, mMust|mCondition) && r.has(mMust) {
			continue
		}
		start := r.verbAfter(i)
		if r.at(start).is(mBe) {
			// A passive or a state means nothing without its subject.
			subject := r.skip(r.after(i, mBreak|mClause), mDeterminer|mIndefinite)
			out = append(out, r.span(subject, r.phraseEnd(start, storyWords)))
			continue
		}
		if t.is(mNot) {
			out = append(out, r.span(i, r.phraseEnd(start, statementWords)))
			continue
		}
		out = r.actions(out, start, statementWords)
	}
	if verb := r.find(mVerb); out == nil && verb >= 0 {
		return r.actions(nil, r.after(verb, mBreak|mRole|mProduct), statementWords)
	}
	return out
}

// ideaFunctions takes what follows the product's name: "an app to ..., with ...".
func (r *reading) ideaFunctions() []string {
	product, listing := r.namesProduct(), false
	var out []string
	if name := r.span(r.skip(r.after(product, mIndefinite|mBreak|mBuild), mVague), product+1); strings.Contains(name, " ") {
		out = append(out, name)
	}
	return append(out, r.collect(func(i int) (string, int) {
		t, prev := r.at(i), r.at(i-1)
		listing = listing && !t.is(mStop) || i > product && prev.is(mEnable) && prev.is(mPreposition)
		verb := t.is(mVerb) && prev.is(mTo|mModal|mClause|mAnd|mBreak|mRole|mLeadIn|mPronoun) || prev.is(mTo|mModal) && t.bare()
		item := listing && prev.is(mEnable|mAnd|mPause) && !t.is(mAnd|mBreak)
		if i <= product || !verb && !item {
			return "", i
		}
		end := r.phraseEnd(i, storyWords)
		if and := r.seek(i, mAnd|mPause); item && and < end {
			end = and
		}
		return r.span(i, end), end
	})...)
}

// actions appends the phrase at start, and those joined to it by "and".
func (r *reading) actions(out []string, start, words int) []string {
	limit := r.seek(start, mStop|mBenefit)
	for i := start; i < limit; i++ {
		joined := r.at(i-1).is(mAnd|mPause) && r.at(i).is(mVerb) && r.at(i+1).is(mDeterminer|mIndefinite|mPronoun|mRole) ||
			r.at(i-1).is(mAnd) && r.at(i).is(mVerb) && r.at(i+1).is(mWord) && !r.at(i+1).is(mPreposition) && !strings.HasSuffix(r.span(i, i+1), "s")
		if i == start || joined {
			end := r.phraseEnd(i, words)
			out, i = append(out, r.span(i, end)), max(i, end-1)
		} else if r.at(i).is(mModal | mCondition) {
			break
		}
	}
	return out
}

// phraseEnd finds the end of the verb phrase at start: after its object, and
// as many following parts as fit in the given number of words.
func (r *reading) phraseEnd(start, words int) int {
	object := r.objectStart(start)
	best := 0
	for i := start + 1; ; i++ {
		t := r.at(i)
		final := i >= start+reach || t.is(mStop|mBenefit) || i > object && (t.is(mPause|mCondition|mMust|mEscape) || t.is(mAnd) && r.at(i+1).is(mVerb) && r.at(i+2).is(mWord))
		if !final && (i <= object || !r.parts(i)) {
			continue
		}
		end := r.trim(start, i)
		if best > 0 && strings.Count(r.span(start, end), " ") >= words {
			return best
		}
		if best = end; final {
			return best
		}
	}
}

// objectStart steps over the verbs at start and what leads to their object, as
// in "add, edit or delete all of the ...".
func (r *reading) objectStart(start int) int {
	i := start + 1
	for ; i < start+reach/2; i++ {
		t, prev := r.at(i), r.at(i-1)
		adverb := prev.is(mLeadIn|mNot) || i == start+1 && strings.HasSuffix(r.span(start, i), "ly")
		verb := t.is(mVerb|mWish) && prev.is(mAnd|mPause|mTo) || prev.is(mBe) && r.participle(i) || adverb ||
			t.is(mWord) && prev.is(mAnd) && i <= start+2 ||
			t.is(mPronoun) && r.at(i+1).is(mVague) || prev.is(mPronoun) && t.is(mVague) // "make it easy to"
		link := t.is(mAnd|mPreposition|mDeterminer|mIndefinite|mClause|mCondition|mSpeaker) || t.is(mPause) && r.at(i+1).is(mVerb|mAnd)
		if !verb && !link || t.is(mStop|mBenefit) {
			break
		}
	}
	return i
}

// parts reports whether a phrase may end before term i.
func (r *reading) parts(i int) bool {
	t, prev := r.at(i), r.at(i-1)
	if prev.is(mJoined | mDeterminer | mIndefinite | mSpeaker | mModal | mPreposition | mAnd) {
		return prev.is(mPronoun) && t.is(mPreposition)
	}
	if t.is(mPreposition | mClause | mAnd | mSpeaker | mModal | mBe | mLeadIn) {
		return true
	}
	modifies := r.participle(i) || strings.HasSuffix(r.span(i, i+1), "ing")
	return modifies && r.at(i+1).is(mPreposition|mDeterminer|mIndefinite)
}
