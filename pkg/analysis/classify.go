package analysis

import "slices"

const (
	domainUnknown Domain = "unknown"
	maxQualities         = 3
)

// evidence is the weight of a text's cues, indexed as Qualities and Domains.
type evidence struct{ qualities, domains []float64 }

func (lex *lexicon) weigh(r *reading, stems []token) evidence {
	ev := evidence{lex.qualities.weigh(r.asked(stems), once), lex.domains.weigh(stems, leadFirst)}
	for i, t := range r.terms {
		if r.restricts(i) {
			ev.qualities[slices.Index(Qualities, "security")] += strong
			break
		}
		// "90% of new users shall ..." is how a usability test is written.
		if t.is(mNumber) && r.span(i+1, i+2) == "%" && r.at(i+2).is(mOf) && r.within(i, min(i+7, r.seek(i, mModal)), mRole) {
			ev.qualities[slices.Index(Qualities, "usability")] += strong
			break
		}
	}
	return ev
}

// asked drops a story's "so that" part, which gives a reason and asks for nothing.
func (r *reading) asked(stems []token) []token {
	benefit := r.find(mBenefit)
	if _, isStory := r.story(); !isStory || benefit < 1 {
		return stems
	}
	return stems[:slices.IndexFunc(stems, func(t token) bool { return t.start >= r.terms[benefit].start })]
}

// restricts reports whether term i starts "only <role> can", which is access control.
func (r *reading) restricts(i int) bool {
	if !r.at(i).is(mOnly) {
		return false
	}
	role := r.seek(i+1, mRole|mBreak|mCondition|mModal)
	return role <= i+4 && r.at(role).is(mRole) && !r.at(i+1).is(mVerb) && (r.lang == Chinese || !r.at(role+1).bare())
}

// qualityTotal lets the lesser qualities add half their weight to the main one's.
func (ev evidence) qualityTotal() float64 {
	sum := 0.0
	for _, s := range ev.qualities {
		sum += s
	}
	return (sum + slices.Max(ev.qualities)) / 2
}

func (ev evidence) domainScore() float64 { return slices.Max(ev.domains) }

func (ev evidence) domain() Domain {
	if best := ev.domainScore(); best > weak {
		return Domains[slices.Index(ev.domains, best)]
	}
	return domainUnknown
}

// classify starts from functional, and needs cues to name a quality: the more
// plainly the sentence asks for an action, the more cues.
func (r *reading) classify(kind Kind, ev evidence) (Type, []Quality) {
	typ := r.typeOf(kind, ev)
	qualities := []Quality{}
	if typ == TypeQuality || typ == TypeBoth {
		for _, q := range ranked(ev.qualities, min(slices.Max(ev.qualities), strong)) {
			if len(qualities) < maxQualities {
				qualities = append(qualities, Qualities[q])
			}
		}
	}
	return typ, qualities
}

func (r *reading) typeOf(kind Kind, ev evidence) Type {
	total, best := ev.qualityTotal(), slices.Max(ev.qualities)
	acts := r.acts()
	switch {
	case kind == KindOther:
		return TypeNone
	case kind != KindStatement && best < strong:
		return TypeFunctional
	case kind != KindStatement:
		return TypeBoth
	case !acts && total >= medium:
		return TypeQuality
	case total < strong || best < medium:
		return TypeFunctional
	case r.triggered() || best < strong:
		return TypeBoth
	}
	return TypeQuality
}

// acts reports whether a statement's main verb is an action.
func (r *reading) acts() bool {
	verb := r.mainVerb()
	if r.lang == Chinese {
		return r.within(verb, r.seek(verb, mBreak), mVerb)
	}
	if r.at(verb).is(mBe) {
		return r.participle(verb+1) && r.at(r.seek(verb, mRole|mStop)).is(mRole) && r.at(verb+2).is(mTo)
	}
	return r.at(verb).is(mVerb|mEnable) || r.at(verb-1).is(mLeadIn|mTo) && r.within(0, verb, mRole)
}

// triggered reports whether the statement opens with the event that it answers.
func (r *reading) triggered() bool {
	return r.at(0).is(mCondition) || r.within(0, r.find(mModal), mWhen)
}
