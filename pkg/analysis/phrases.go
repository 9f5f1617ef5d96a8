package analysis

// phrases finds listed phrases in a run of tokens. It is a trie flattened into
// one map, keyed by the hash of the path, so a miss costs one look-up.
type phrases[V any] map[uint64]node[V]

type node[V any] struct {
	value     V
	listed    bool
	continues bool
}

// anyNumber is the key of "0", which in a listed phrase stands for any number.
const anyNumber = ((hashSeed ^ '0') * hashPrime) & (1<<64 - 1)

// listComma is the key of 、, which parts the items of a Chinese list.
const listComma = ((hashSeed ^ '、') * hashPrime) & (1<<64 - 1)

func step(path, key uint64) uint64 { return (path<<7|path>>57)*hashPrime ^ key }

// update lists a phrase, and sets its value from the one that it had.
func (p phrases[V]) update(phrase []token, change func(V) V) {
	var path uint64
	for i, t := range phrase {
		path = step(path, t.key)
		n := p[path]
		if i < len(phrase)-1 {
			n.continues = true
		} else {
			n.value, n.listed = change(n.value), true
		}
		p[path] = n
	}
}

// longest returns the value and length of the longest listed phrase that
// tokens start with; the length is 0 if there is none.
func (p phrases[V]) longest(tokens []token) (value V, length int) { return p.from(0, tokens) }

// from is longest, for the phrases that go on from path. A number takes both
// ways, or listing "24 hours" would hide "0 users" from "24 users".
func (p phrases[V]) from(path uint64, tokens []token) (value V, length int) {
	for i, t := range tokens {
		if t.is(mNumber) && t.key != anyNumber {
			if v, n := p.through(step(path, anyNumber), tokens[i+1:]); n > 0 && i+n > length {
				value, length = v, i+n
			}
		}
		path = step(path, t.key)
		n := p[path]
		if n.listed && i+1 >= length {
			value, length = n.value, i+1
		}
		if !n.continues {
			break
		}
	}
	return value, length
}

// through is the longest phrase that has the token at path and goes on in rest.
func (p phrases[V]) through(path uint64, rest []token) (value V, length int) {
	n := p[path]
	if n.continues {
		if value, length = p.from(path, rest); length > 0 {
			return value, length + 1
		}
	}
	if n.listed {
		return n.value, 1
	}
	return value, 0
}

// reading is a text cut into terms: tokens merged into listed phrases and
// marked with their lists.
type reading struct {
	text  string
	lang  Lang
	terms []token
}

// read makes one pass over text, keeping its terms in buf while they fit.
func read(buf []token, text string, lists phrases[mark]) reading {
	tokens := tokenise(buf, text)
	terms := tokens[:0]
	for i, inCompound := 0, false; i < len(tokens); i++ {
		t := tokens[i]
		// Part of a compound is not the listed word: "fast-forward", "sign-in".
		if marks, n := lists.longest(tokens[i:]); n > 0 && !inCompound && !tokens[i+n-1].is(mJoined) {
			if marks&mAllowed != 0 {
				marks &^= mWording
			}
			i += n - 1
			t.marks, t.end = t.marks&^mJoined|marks, tokens[i].end
		}
		inCompound = t.is(mJoined)
		terms = append(terms, t)
	}
	return reading{text, DetectLang(text), terms}
}

// at returns term i; beyond either end, the text reads as a full stop.
func (r *reading) at(i int) token {
	if i < 0 || i >= len(r.terms) {
		return token{marks: mStop}
	}
	return r.terms[i]
}

// span returns the author's words for the terms from i up to, not including, j.
func (r *reading) span(i, j int) string {
	if i, j = max(i, 0), min(j, len(r.terms)); i >= j {
		return ""
	}
	return r.text[r.terms[i].start:r.terms[j-1].end]
}

// reach bounds every look ahead or behind, which keeps reading linear.
const reach = 40

// seek returns the first term from i on that has one of the marks, or the one
// where the search gave up.
func (r *reading) seek(i int, m mark) int {
	for limit := min(i+reach, len(r.terms)); i < limit && !r.at(i).is(m); {
		i++
	}
	return i
}

// skip returns the first term from i on that has none of the marks.
func (r *reading) skip(i int, m mark) int {
	for limit := min(i+reach, len(r.terms)); i < limit && r.at(i).is(m); {
		i++
	}
	return i
}

// after returns the term that follows the last one before i with one of the marks.
func (r *reading) after(i int, m mark) int {
	for limit := max(i-reach, 0); i > limit && !r.at(i-1).is(m); {
		i--
	}
	return i
}

// find returns the first term of the whole text with one of the marks, or -1.
func (r *reading) find(m mark) int {
	for i, t := range r.terms {
		if t.is(m) {
			return i
		}
	}
	return -1
}

func (r *reading) has(m mark) bool { return r.find(m) >= 0 }

func (r *reading) count(m mark) (n int) {
	for _, t := range r.terms {
		if t.is(m) {
			n++
		}
	}
	return n
}

// within reports whether a term from i up to j has one of the marks.
func (r *reading) within(i, j int, m mark) bool {
	k := r.seek(i, m)
	return k < j && r.at(k).is(m)
}
