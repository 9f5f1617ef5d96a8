package analysis

import (
	"slices"
	"sort"
	"strings"
)

const domainUnknown Domain = "unknown"

const maxQualities = 3

// evidence is the weight of a text's cues, indexed as Qualities and Domains.
type evidence struct {
	qualities, domains []float64
	// product is the term that names the product of an idea, or -1.
	product int
}

// stems returns the text's tokens as cues are matched: unmerged, without
// inflections, and with "two" a number as much as "2".
func (lex *lexicon) stems(r *reading) []token {
	tokens := tokenise(make([]token, 0, 2*len(r.terms)), r.text)[r.numbered():]
	for i := range tokens {
		marks, _ := lex.lists.longest(tokens[i : i+1])
		tokens[i].marks |= marks & mNumber
	}
	return stemmed(r.withoutAsides(tokens), r.text)
}

func (lex *lexicon) weigh(r *reading, stems []token) evidence {
	rest := len(stems)
	if stop := r.seek(r.find(mModal), mStop); r.has(mModal) && stop < len(r.terms) {
		rest = r.position(stems, stop)
	}
	product, name := r.namesProduct(), -1
	if product >= 0 {
		name = r.position(stems, product)
	}
	ev := evidence{lex.qualities.weigh(r.asked(stems), once(rest)), lex.domains.weigh(stems, leadFirst(stems, name)), product}
	for _, form := range [...]struct {
		at      func(int) bool
		quality Quality
		weight  float64
	}{{r.restricts, "security", strong}, {r.testsUsers, "usability", medium}, {r.timesUsers, "usability", medium}} {
		for i := range r.terms {
			if form.at(i) {
				ev.qualities[slices.Index(Qualities, form.quality)] += form.weight
				break
			}
		}
	}
	return ev
}

// position finds term i among the stems, or the next one that is there.
func (r *reading) position(stems []token, i int) int {
	return sort.Search(len(stems), func(j int) bool { return stems[j].start >= r.terms[i].start })
}

// testsUsers reports whether term i starts "90% of new users shall ...".
func (r *reading) testsUsers(i int) bool {
	return r.at(i).is(mNumber) && r.span(i+1, i+2) == "%" && r.at(i+2).is(mOf) && r.within(i, min(i+7, r.seek(i, mModal)), mRole)
}

// timesUsers reports whether term i is the limit in "a user can ... in 5 minutes":
// a person's minutes measure ease, where a machine's seconds measure speed.
func (r *reading) timesUsers(i int) bool {
	if !r.at(i).is(mNumber) || !strings.HasPrefix(r.span(i+1, i+2), "minute") {
		return false
	}
	start := r.after(i, mStop)
	return r.within(start, min(i, r.seek(start, mModal|mLeadIn)), mRole)
}

// asked drops a story's "so that" part, which gives a reason and asks for nothing.
func (r *reading) asked(stems []token) []token {
	benefit := r.find(mBenefit)
	if _, isStory := r.story(); !isStory || benefit < 1 {
		return stems
	}
	return stems[:r.position(stems, benefit)]
}

// restricts reports whether term i starts "only <role> can", which is access control.
func (r *reading) restricts(i int) bool {
	if !r.at(i).is(mOnly) || r.at(i+1).is(mNumber) {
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

// domain needs more of an obligation or a story, which names things in passing,
// than of a text that describes a product.
func (r *reading) domain(kind Kind, ev evidence) Domain {
	floor := weak
	if kind == KindOther || kind == KindStory || kind == KindStatement && r.has(mMust) {
		floor = medium
	}
	if best := ev.domainScore(); best > floor {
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
			if len(qualities) < maxQualities && ev.qualities[q] > 0 {
				qualities = append(qualities, Qualities[q])
			}
		}
	}
	return typ, qualities
}

func (r *reading) typeOf(kind Kind, ev evidence) Type {
	total, best, needed := ev.qualityTotal(), slices.Max(ev.qualities), r.cuesNeeded()
	switch {
	case kind == KindOther:
		return TypeNone
	case kind != KindStatement && best < strong:
		return TypeFunctional
	case kind != KindStatement:
		return TypeBoth
	case total < needed, best < min(medium, needed): // weak cues for different qualities are chance
		return TypeFunctional
	case r.acts() && (r.mainlyActs() || best < strong && r.lang == Chinese):
		return TypeBoth
	}
	return TypeQuality
}

// cuesNeeded is the weight of cues that makes a statement a quality. What the
// product as a whole must be is one with no cue at all.
func (r *reading) cuesNeeded() float64 {
	modal := r.mainModal()
	verb := r.verbAfter(modal)
	whole := r.at(modal-1).is(mProduct) && r.lang == English
	switch {
	case r.acts(), r.at(0).is(mCondition), r.lang == Chinese && !r.has(mMust) && len(r.terms) > reach/2:
		return strong
	case whole && r.at(verb).is(mBe) && !r.at(verb+1).is(mPreposition):
		return 0
	case whole && r.at(verb).is(mState):
		return weak
	}
	return medium
}

// acts reports whether a statement's main verb is an action.
func (r *reading) acts() bool {
	verb := r.mainVerb()
	switch {
	case r.lang == Chinese:
		return r.within(verb, r.seek(verb, mStop), mVerb)
	case r.at(verb).is(mBe):
		toRole := r.participle(verb+1) && r.at(verb+2).is(mTo) && r.within(verb, r.seek(verb, mStop), mRole)
		return toRole || r.at(verb+1).is(mParticiple) && r.at(verb+1).is(mVerb)
	case r.at(verb-1).is(mLeadIn) && r.at(verb).bare():
		return true // "capable of receiving"
	}
	return r.at(verb).is(mVerb|mEnable) || r.offers(verb)
}

// offers reports whether verb is something that a role gets to do.
func (r *reading) offers(verb int) bool {
	if r.at(verb).is(mState | mBe) {
		return false
	}
	modal := r.at(verb - 1)
	return modal.is(mLeadIn|mTo) && r.within(0, verb, mRole) || modal.is(mMay) && r.at(verb-2).is(mRole)
}

// mainlyActs reports whether a statement with a strong cue still asks for
// behaviour: it answers an event, lists actions, or names one and puts no bound on it.
func (r *reading) mainlyActs() bool {
	if r.at(0).is(mCondition) || r.within(0, r.mainModal(), mWhen) {
		return true
	}
	if r.lang == Chinese {
		const listed = 3
		return r.count(mVerb) >= listed
	}
	verb := r.mainVerb()
	return (r.offers(verb) || r.at(verb).is(mVerb)) && !r.has(mNumber|mOnly|mNot|mVague)
}
