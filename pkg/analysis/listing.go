package analysis

import (
	"slices"
	"unicode/utf8"
)

// A Chinese store listing mixes features with slogans and small print.
const (
	listingBreaks = 3 // the fewest commas and stops in one
	// Shorter pieces are genres and examples; longer ones are sentences.
	minListedRunes, maxListedRunes = 4, 12
)

// sells reports whether a Chinese text reads as sales talk.
func (r *reading) sells() bool {
	if r.lang != Chinese || r.count(mBreak) < listingBreaks || r.at(0).is(mCondition) || r.obliges() {
		return false
	}
	return r.count(mPitch|mAside) >= 2 || r.count(mBreak) >= 4*listingBreaks && r.count(mMust) <= 1
}

// obliges reports whether a must is in the first sentence or has the product or
// a role as its subject, unlike those of a listing's warnings and stories.
func (r *reading) obliges() bool {
	opening := r.find(mStop)
	for i, t := range r.terms {
		if t.is(mMust) && (opening < 0 || i < opening || r.at(i-1).is(mProduct|mRole|mFeature)) {
			return true
		}
	}
	return false
}

// isListing tells the description of a product from a wish to build one.
func (r *reading) isListing() bool {
	wishes := r.within(0, 3, mBuild|mWish)
	return r.lang == Chinese && !wishes && (r.count(mBreak) >= listingBreaks || r.namesProduct() < 0)
}

// inAside reports whether term i is in small print, which runs from the word
// that opens it to the end of the sentence. A text's first sentence, and any
// that states an obligation, is about the product whatever words it has.
func (r *reading) inAside(i int) bool {
	if r.lang != Chinese {
		return false
	}
	open, start := -1, i
	for ; start > max(i-reach, 0) && !r.startsSentence(start); start-- {
		if r.at(start).is(mAside) {
			open = start
		}
	}
	if r.at(start).is(mAside) {
		open = start
	}
	return open > 0 && start > 0 && !r.within(start, open, mMust|mEnable)
}

// startsSentence does not take the dot of a numbered item for a full stop.
func (r *reading) startsSentence(i int) bool {
	return r.at(i-1).is(mStop) && (r.span(i-1, i) != "." || !r.at(i-2).is(mNumber))
}

// withoutAsides drops, in place, the tokens of the small print.
func (r *reading) withoutAsides(tokens []token) []token {
	if !r.has(mAside) {
		return tokens
	}
	term := 0
	return slices.DeleteFunc(tokens, func(t token) bool {
		for r.terms[term].end <= t.start {
			term++
		}
		return r.inAside(term)
	})
}

// listedFeatures takes the short pieces of a listing that name an action or a
// thing of some domain, and have no sales talk.
func (r *reading) listedFeatures(domains *cues) []string {
	return r.collect(func(i int) (string, int) {
		if r.partsPieces(i) {
			return "", i
		}
		end := i + 1
		for end < i+reach && !r.partsPieces(end) && !r.spaced(end) {
			end++
		}
		if r.inAside(end-1) || r.at(end-1).is(mWhen|mRole|mOf|mProduct) || r.at(i).is(mCondition) || r.span(end, end+1) == "？" {
			return "", end
		}
		return r.listedFeature(r.featureStart(i, end), end, domains), end
	})
}

// listedFeature returns the piece from start to end if it names a feature.
func (r *reading) listedFeature(start, end int, domains *cues) string {
	if end = min(end, r.seek(start, mOpenList)); r.span(end-1, end) == "功能" {
		end--
	}
	phrase, acts := r.span(start, end), r.within(start, end, mVerb)
	n := utf8.RuneCountInString(phrase)
	inList := r.at(start-1).key == listComma || r.at(end).key == listComma
	switch {
	case n > maxListedRunes, n < minListedRunes && (!acts || !inList):
	case r.within(start, end, mPitch|mVague|mBe|mIndefinite|mNumber|mModal|mNot):
	case acts, !r.within(start, end, mOf) && domains.holds(phrase):
		return phrase
	}
	return ""
}

// partsPieces reports whether term i is punctuation, a bullet or the end of the text.
func (r *reading) partsPieces(i int) bool {
	t := r.at(i)
	return !t.is(mWord|mHan|mNumber) && r.span(i, i+1) != "/"
}

// spaced reports whether a space stands for a comma before term i.
func (r *reading) spaced(i int) bool {
	return r.at(i).is(mHan) && r.at(i-1).is(mHan) && r.at(i-1).end < r.at(i).start
}

// featureStart steps over what leads to a feature: 还支持…, 让你轻松….
func (r *reading) featureStart(start, end int) int {
	if lead := r.after(end, mEnable|mMay); lead > start && !r.at(lead-1).is(mNot) {
		start = lead
	}
	for start < end && (r.leadsIn(start, false) && !r.at(start).is(mAnd|mNot) || r.at(start).is(mVague|mPitch|mAnd) && r.at(start+1).is(mVerb)) {
		start++
	}
	return start
}
