package analysis

import "strings"

const maxExtracted = 10 // phrases in one list

// extract fills the functions, users and scenarios, in the author's words.
func (r *reading) extract(an *Analysis, domains *cues) {
	s, _ := r.story()
	if an.Kind == KindStory && s.roleStart < s.roleEnd {
		an.Users = []string{r.persona(s)}
	} else {
		an.Users = r.collect(r.roleAt)
	}
	an.Scenarios = r.collect(r.scenarioAt)
	switch {
	case an.Kind == KindIdea && r.isListing():
		an.Functions = r.listedFeatures(domains)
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
		if r.at(end).is(mFeature) || r.inAside(i) {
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
		if start < i-1 && !r.within(start, i, mCondition) && !r.inAside(i) {
			return r.span(start, i+1), i
		}
	}
	if !t.is(mCondition) || r.inAside(i) {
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
