package analysis

import "strings"

// story locates the parts of "As a <role>, I want <goal>", as term indexes.
type story struct {
	roleStart, roleEnd int
	wish               int // "I want"
	goal               int
}

// story reports whether the text has a story's form, whole or in part.
func (r *reading) story() (story, bool) {
	for i, t := range r.terms {
		// A title or an id may come first, but not "such as" or "saved as".
		opens := t.is(mAs) && (!r.at(i-1).is(mWord|mHan) || r.text[t.start] == 'A')
		if !opens {
			continue
		}
		if s, ok := r.storyAt(i); ok {
			return s, true
		}
	}
	wish := r.seek(0, mSpeaker|mModal|mStop)
	if r.at(wish).is(mSpeaker) && r.at(r.skip(wish+1, mLeadIn|mNot)).is(mWish) {
		return story{wish: wish, goal: r.goalAfter(wish)}, true
	}
	return story{}, false
}

func (r *reading) storyAt(as int) (story, bool) {
	s := story{roleStart: r.skip(as+1, mIndefinite)}
	if strings.EqualFold(r.span(s.roleStart, s.roleStart+1), "the") {
		s.roleStart++
	}
	s.wish = r.seek(s.roleStart, mSpeaker)
	if other := r.seek(s.roleStart, mWish); !r.at(s.wish).is(mSpeaker) || other < s.wish && r.at(other-1).is(mBreak|mRole) {
		s.wish = other // "As a user, want to ..."
	}
	s.roleEnd = min(r.seek(s.roleStart, mBreak), s.wish)
	if r.lang == Chinese && r.at(s.roleEnd-1).is(mProduct) {
		return s, false // 作为一款…软件 opens a description
	}
	if r.at(s.wish).is(mSpeaker|mWish) && !r.within(s.roleStart, s.wish, mMust) {
		s.goal = r.goalAfter(s.wish)
		return s, true
	}
	s.goal = r.skip(s.roleEnd, mPause)
	return s, as == 0 && r.within(s.roleStart, s.roleEnd, mRole) && !r.has(mMust)
}

// goalAfter skips "I would like to be able to", but never a negation.
func (r *reading) goalAfter(wish int) int {
	i := wish
	for i < wish+reach && r.at(i).is(mSpeaker|mWish|mModal|mLeadIn|mTo|mPause) && !r.at(i).is(mNot) {
		if i++; r.at(i-1).is(mTo) && r.at(i).is(mWish) {
			break // "I want to like a post"
		}
	}
	return i
}

// sentence is the fewest terms that say something without a known verb.
const sentence = 6

// kind reads the text's form.
func (r *reading) kind(ev evidence) Kind {
	s, isStory := r.story()
	switch {
	case isStory && s.roleStart < s.roleEnd:
		return KindStory
	case ev.product >= 0:
		return KindIdea
	case isStory && (r.has(mVerb|mFeature) || ev.qualityTotal() >= strong || ev.domainScore() >= medium):
		return KindStory
	case r.describesProduct(ev):
		return KindIdea
	case r.statesNeed(ev):
		return KindStatement
	case ev.domainScore() > medium || ev.domainScore() > weak && len(r.terms) >= 2*sentence:
		return KindIdea
	}
	return KindOther
}

func (r *reading) statesNeed(ev evidence) bool {
	if r.has(mMust) || ev.qualityTotal() >= medium {
		return true
	}
	last := len(r.terms) - 1
	if end := r.span(last, last+1); end == "?" || end == "？" {
		return false
	}
	if last > 0 && r.at(last).is(mFeature) {
		return true // a title: "Dark mode"
	}
	if r.lang == English && len(r.terms) >= 2*sentence && r.has(mMay|mBe) {
		return true
	}
	subject := r.has(mRole | mProduct | mFeature)
	return r.has(mVerb) && (len(r.terms) > 1 || r.lang == Chinese) || subject && r.has(mMay|mEnable|mWish) ||
		len(r.terms) >= sentence && !r.has(mSpeaker) && (subject || r.has(mMay|mEnable))
}

// namesProduct returns the product noun in "I want to build an app that ...",
// "X is a tool for ..." or 做一个…平台, or -1.
func (r *reading) namesProduct() int {
	article, speaker := false, false
	for i := range min(len(r.terms), 2*reach) {
		t := r.terms[i]
		speaker = speaker || t.is(mSpeaker)
		switch {
		case t.is(mProduct) && !r.at(i+1).is(mProduct) && r.headsIdea(i, article):
			return i
		case t.is(mIndefinite) && (r.lang == English || i == 0 || r.at(i-1).is(mBuild|mBe|mWish|mBreak|mAs)):
			article = true
		case t.is(mMust) && (!speaker || article), t.is(mMay) && !article && !speaker && r.within(0, i, mRole|mProduct):
			return -1
		case r.lang == English && r.endsSubject(i, article):
			return -1
		}
	}
	return -1
}

// endsSubject reports whether an English text has gone past where an idea
// would name its product.
func (r *reading) endsSubject(i int, article bool) bool {
	t := r.at(i)
	if article {
		return t.is(mPreposition | mClause | mModal | mStop | mBe)
	}
	return t.is(mPreposition|mCondition|mStop) && !t.is(mTo) || t.is(mVerb) && !t.is(mBuild|mWish) && r.at(i+1).is(mDeterminer|mIndefinite)
}

func (r *reading) headsIdea(i int, article bool) bool {
	next := r.at(i + 1)
	if r.lang == Chinese {
		title := i > 0 && next.is(mBreak) && !r.has(mMust) && !r.at(0).is(mFeature) && !r.within(0, i, mBreak|mWhen|mCondition) &&
			!r.at(0).is(mRole|mProduct|mSpeaker) && !r.at(i-1).is(mVerb|mPreposition)
		return title || (article || r.within(0, i, mBuild) && r.at(0).is(mSpeaker|mBuild|mWish)) && !next.is(mModal|mFeature)
	}
	if !next.is(mBreak|mPreposition|mClause|mCondition) || r.has(mMust) && !r.at(0).is(mSpeaker|mBuild) ||
		r.at(0).is(mIndefinite) && r.within(i, r.seek(i, mClause|mStop), mModal) {
		return false
	}
	return article || i > 0 && !r.within(0, i, mDeterminer|mSpeaker) && !r.at(0).is(mVerb) && !r.has(mModal)
}

// describesProduct recognises a blurb: much about one domain and no obligation.
func (r *reading) describesProduct(ev evidence) bool {
	const paragraph = 60 // terms
	if ev.domainScore() > weak && r.sells() {
		return true
	}
	if r.has(mMust) || len(r.terms) < paragraph && r.within(0, r.seek(0, mBreak), mMay|mCondition|mWhen|mEnable) {
		return false
	}
	if r.lang == Chinese {
		const clauses = 4
		return ev.domainScore() >= 2*strong && r.count(mBreak) > 1 || r.count(mBreak) >= clauses && ev.domainScore() >= strong
	}
	return len(r.terms) >= paragraph && ev.domainScore() >= 3*strong && !r.has(mMay)
}

// mainModal returns the term that states the first obligation, or -1.
func (r *reading) mainModal() int {
	modal, must := r.find(mModal), r.find(mMust)
	if must < 0 || r.at(modal-1).is(mProduct) && !r.within(0, modal, mCondition) {
		return modal
	}
	return must
}

// mainVerb returns the term that says what the first obligation asks for.
func (r *reading) mainVerb() int { return r.verbAfter(r.mainModal()) }

// verbAfter steps from a modal over "be able to" and "allow users to".
func (r *reading) verbAfter(modal int) int {
	i := r.skip(modal+1, mLeadIn|mModal|mOnly)
	if lead := r.seek(i, mLeadIn|mBreak); lead <= i+5 && r.at(lead).is(mLeadIn) && r.within(i, lead, mRole) && r.at(lead+1).is(mVerb) && r.lang == English {
		return lead + 1 // "give users the ability to view"
	}
	if !r.at(i).is(mEnable) {
		return i
	}
	if to := r.seek(i, mTo|mBreak); r.at(to).is(mTo) && (r.within(i, to, mRole) || r.at(to+1).is(mVerb)) {
		return r.skip(to+1, mLeadIn)
	}
	if role := r.seek(i, mRole|mBreak); role <= i+4 && r.at(role).is(mRole) && (r.lang == Chinese || r.at(role+1).is(mVerb)) {
		return r.skip(role, mRole|mLeadIn)
	}
	return i
}

func (r *reading) participle(i int) bool {
	word := r.span(i, i+1)
	return r.at(i).is(mParticiple) || len(word) > 4 && strings.HasSuffix(word, "ed") && !strings.HasSuffix(word, "eed")
}

// numbered is the length in terms of an opening section number, which counts
// nothing: "3.2.1 Users shall ...", "5.2iv Users shall ...".
func (r *reading) numbered() int {
	if !r.at(0).is(mNumber) || !strings.Contains(r.span(0, 1), ".") {
		return 0
	}
	n := 1
	if r.at(n).start == r.at(0).end {
		n++
	}
	if next := r.span(n, n+1); next == "" || next[0] < 'A' || next[0] > 'Z' {
		return 0
	}
	return n
}
