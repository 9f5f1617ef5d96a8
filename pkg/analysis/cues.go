package analysis

import (
	"cmp"
	"maps"
	"slices"
)

// The weights of cues. A strong one is enough alone.
const (
	weak   = 1.0
	medium = 2.0
	strong = 3.0
)

// cues weighs a text's evidence for each of a set of subjects.
type cues struct {
	names   []string
	advice  []advice // by subject
	open    bool     // word files may add subjects
	phrases phrases[[]cue]
}

type cue struct {
	subject int
	weight  float64
}

func newCues(names []string, size int) cues {
	return cues{names, make([]advice, len(names)), names == nil, make(phrases[[]cue], size)}
}

func (c *cues) add(section string, subjects map[string]subject) error {
	for _, name := range slices.Sorted(maps.Keys(subjects)) {
		i := slices.Index(c.names, name)
		if i < 0 && !c.open {
			return unknownName(section, name, c.names)
		}
		if i < 0 {
			i, c.names, c.advice = len(c.names), append(c.names, name), append(c.advice, advice{})
		}
		s, old := subjects[name], c.advice[i]
		c.list(s.Strong, cue{i, strong})
		c.list(s.Medium, cue{i, medium})
		c.list(s.Weak, cue{i, weak})
		c.list(s.Ignore, cue{i, 0})
		// Later files go first, so that a user's own advice is never cut off.
		c.advice[i] = advice{
			append(s.Roles, old.Roles...), append(s.Functions, old.Functions...), append(s.Questions, old.Questions...),
		}
	}
	return nil
}

// list gives words a weight for one subject, in place of any that they had.
func (c *cues) list(words []string, with cue) {
	var buf []token
	for _, w := range words {
		buf = stemmed(tokenise(buf[:0], w), w)
		c.phrases.update(buf, func(old []cue) []cue {
			return append(slices.DeleteFunc(old, func(o cue) bool { return o.subject == with.subject }), with)
		})
	}
}

// weigh sums each subject's cues in stems. worth scales a cue by its position
// and by how often it came before.
func (c *cues) weigh(stems []token, worth func(position, repeats int) float64) []float64 {
	scores := make([]float64, len(c.names))
	seen := map[*cue]int{}
	for i := 0; i < len(stems); {
		found, n := c.phrases.longest(stems[i:])
		for j := range found {
			scores[found[j].subject] += found[j].weight * worth(i, seen[&found[j]])
			seen[&found[j]]++
		}
		i += max(n, 1)
	}
	return scores
}

// once counts a cue the first time only, and for less from position rest on:
// the first sentence states a need, and the rest tends to say how to test it.
func once(rest int) func(position, repeats int) float64 {
	return func(position, repeats int) float64 {
		switch {
		case repeats > 0:
			return 0
		case position >= rest:
			return 0.7
		}
		return 1
	}
}

// leadFirst favours the opening, where a description says what the product is,
// and above all the words before position name, where it names its kind, as in
// 英语学习软件. Repeats count for less and less, and so do the items of a list,
// which are examples: a loan is for 购物、旅游、装修.
func leadFirst(stems []token, name int) func(position, repeats int) float64 {
	const opening, modifier = 40.0, 6 // tokens
	return func(position, repeats int) float64 {
		worth := (1 + opening/(opening+float64(position))) / 2 / float64(1+repeats)
		if name-modifier <= position && position <= name {
			return 2 * worth
		}
		if position > 0 && stems[position-1].key == listComma {
			return 0.6 * worth
		}
		return worth
	}
}

// holds reports whether a phrase has a strong cue for any subject.
func (c *cues) holds(phrase string) bool {
	var buf [maxFeatureRunes]token
	stems := stemmed(tokenise(buf[:0], phrase), phrase)
	for i := range stems {
		if found, _ := c.phrases.longest(stems[i:]); slices.ContainsFunc(found, func(c cue) bool { return c.weight == strong }) {
			return true
		}
	}
	return false
}

// ranked returns the subjects that score at least floor, the best first.
func ranked(scores []float64, floor float64) []int {
	var order []int
	for i, s := range scores {
		if s >= floor {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	return order
}
