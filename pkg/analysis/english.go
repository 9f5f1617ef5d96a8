package analysis

import "strings"

// An English function is a verb, its object and what else fits in this many words.
const (
	storyWords     = 6
	statementWords = 8
)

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
	obliges := r.has(mMust)
	for i, t := range r.terms {
		if !t.is(mModal) || len(out) >= maxExtracted {
			continue
		}
		if obliges && t.is(mMay) && r.within(r.after(i, mStop), i, mMust|mCondition) {
			continue // "if the user can ..." asks for nothing
		}
		start := r.verbAfter(i)
		if r.at(start).is(mPause) && r.at(r.seek(start+1, mBreak)).is(mPause) {
			start = r.verbAfter(r.seek(start+1, mBreak)) // "shall, as a minimum, record"
		}
		if r.at(start).is(mBe) {
			// A passive or a state means nothing without its subject.
			out = append(out, r.span(r.subject(i), r.phraseEnd(start, storyWords)))
			continue
		}
		if t.is(mNot) {
			out = append(out, r.span(i, r.phraseEnd(start, statementWords)))
			continue
		}
		out = r.actions(out, start, statementWords)
	}
	if verb := r.find(mVerb); out == nil && verb >= 0 {
		return r.actions(nil, max(r.after(verb, mBreak|mRole|mProduct), r.numbered()), statementWords)
	}
	return out
}

// subject returns where the subject of a modal starts, after its article and
// any condition that no comma closes.
func (r *reading) subject(modal int) int {
	start := max(r.after(modal, mBreak|mClause), r.numbered())
	if r.at(start).is(mCondition | mPreposition) {
		start = max(start, r.after(modal, mDeterminer|mIndefinite))
	}
	return r.skip(start, mDeterminer|mIndefinite)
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
		if i == start || r.nextAction(i) {
			end := r.phraseEnd(i, words)
			out, i = append(out, r.span(i, end)), max(i, end-1)
		} else if r.at(i).is(mModal | mCondition) {
			break
		}
	}
	return out
}

// nextAction reports whether term i is a further verb in a list. Most verbs are
// nouns as well, so it must have an object.
func (r *reading) nextAction(i int) bool {
	prev, next := r.at(i-1), r.at(i+1)
	if !r.at(i).is(mVerb) || !prev.is(mAnd|mPause) {
		return false
	}
	return next.is(mDeterminer|mIndefinite|mPronoun|mRole) ||
		prev.is(mAnd) && next.is(mWord) && !next.is(mPreposition) && !strings.HasSuffix(r.span(i, i+1), "s")
}

// phraseEnd finds the end of the verb phrase at start: after its object, and
// as many following parts as fit in the given number of words.
func (r *reading) phraseEnd(start, words int) int {
	object := r.objectStart(start)
	best := 0
	for i := start + 1; ; i++ {
		t := r.at(i)
		newClause := t.is(mPause|mCondition|mMust|mEscape) || t.is(mAnd) && r.at(i+1).is(mVerb) && r.at(i+2).is(mWord)
		final := i >= start+reach || t.is(mStop|mBenefit) || t.is(mPause) && r.at(start).is(mBe) && r.participle(i-1) ||
			i > object && newClause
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
