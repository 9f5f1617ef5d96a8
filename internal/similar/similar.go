// Package similar finds requirements, in Chinese or English, that say the same
// thing twice, or nearly the same thing with another number or a negation.
//
// It compares wording, not meaning. Time and memory grow in step with the
// input whatever it holds, and the same input always gives the same answer.
package similar

import "slices"

// Matches is what Find saw. Rows are indexes into its input.
type Matches struct {
	// Duplicates are groups of rows, each in input order, with much the same
	// wording, the same numbers and as many negations.
	Duplicates [][]int
	// Conflicts are groups of rows with much the same wording that disagree.
	Conflicts []Conflict
}

// Conflict is a pair, or a larger family, of rows that disagree. A family is
// not listed as pairs, because n rows from one template would make n² of them.
type Conflict struct {
	// Rows has the first row of each version. If Negation is set, the first
	// two rows differ in a negation.
	Rows []int
	// Number says that the versions differ in a number or its unit.
	Number bool
	// Negation says that one version denies what another states.
	Negation bool
}

// Find compares texts. Blank ones match nothing.
func Find(texts []string) Matches {
	var c corpus
	readings := make([]reading, len(texts))
	for i, text := range texts {
		readings[i] = c.read(text)
	}
	leaders := c.cluster()

	type key struct {
		leader int32
		claim
	}
	var (
		versions []version
		index    = map[key]int{}
		families = make([][]int, len(leaders)) // versions, by leader
	)
	for row, r := range readings {
		if r.wording == blank {
			continue
		}
		k := key{leaders[r.wording], r.claim}
		v, ok := index[k]
		if !ok {
			v = len(versions)
			index[k], versions = v, append(versions, version{claim: r.claim})
			families[k.leader] = append(families[k.leader], v)
		}
		versions[v].rows = append(versions[v].rows, row)
	}

	var m Matches
	for _, v := range versions {
		if len(v.rows) > 1 {
			m.Duplicates = append(m.Duplicates, v.rows)
		}
	}
	for _, family := range families {
		if len(family) > 1 {
			m.Conflicts = append(m.Conflicts, conflict(family, versions))
		}
	}
	return m
}

// version is the rows of a family that make the same claim.
type version struct {
	claim
	rows []int
}

func conflict(family []int, versions []version) Conflict {
	c := Conflict{Rows: make([]int, len(family))}
	first := versions[family[0]]
	for i, index := range family {
		v := versions[index]
		c.Rows[i] = v.rows[0]
		c.Number = c.Number || v.numbers != first.numbers
		if !c.Negation && v.negations != first.negations {
			c.Negation = true
			c.Rows[1], c.Rows[i] = c.Rows[i], c.Rows[1]
		}
	}
	return c
}

// Span is a range of bytes in a text.
type Span struct{ Start, End int }

// Differences returns, in order, the words, numbers and negations of text that
// other lacks. Fillers such as "the" and "shall" count only if nothing else does.
func Differences(text, other string) []Span {
	tokens := lacking(tokenise(nil, text), tokenise(nil, other))
	if slices.ContainsFunc(tokens, func(t token) bool { return t.kind != filler }) {
		tokens = slices.DeleteFunc(tokens, func(t token) bool { return t.kind == filler })
	}
	var spans []Span
	for _, t := range tokens {
		if last := len(spans) - 1; last >= 0 && spans[last].End == t.Start {
			spans[last].End = t.End
		} else {
			spans = append(spans, t.Span)
		}
	}
	return spans
}

// lacking returns the tokens that have no counterpart among others.
func lacking(tokens, others []token) []token {
	// A number is known by its place too, since two may have changed places.
	type key struct {
		id    uint64
		place int
	}
	keys := func(tokens []token) []key {
		out, numbers := make([]key, len(tokens)), 0
		for i, t := range tokens {
			out[i].id = t.id
			if t.kind == number {
				numbers++
				out[i].place = numbers
			}
		}
		return out
	}
	mine, theirs := keys(tokens), keys(others)
	// Matching the common ending first pins a repeated word to the right place.
	for len(mine) > 0 && len(theirs) > 0 && mine[len(mine)-1] == theirs[len(theirs)-1] {
		mine, theirs = mine[:len(mine)-1], theirs[:len(theirs)-1]
	}
	have := map[key]int{}
	for _, k := range theirs {
		have[k]++
	}
	var out []token
	for i, k := range mine {
		if have[k]--; have[k] < 0 {
			out = append(out, tokens[i])
		}
	}
	return out
}
