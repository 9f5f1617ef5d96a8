package similar

import (
	"math"
	"slices"
	"strings"
)

// blank is the wording of a text that holds only white space.
const blank = -1

// claim is the part of a text in which a small change turns its meaning.
type claim struct {
	numbers   uint64 // a hash of them, in order
	negations int
}

// reading is a text split into its wording and its claim.
type reading struct {
	wording int32 // an index into corpus.wordings
	claim
}

// corpus holds each distinct wording once, so that repeats, and rows that
// differ only in their claim, are never compared.
type corpus struct {
	wordings  [][]int32 // each a sorted set of features
	counts    []int32   // by feature: the wordings that have it
	inTitle   []bool    // by feature
	byWording map[uint64]int32
	byFeature map[uint64]int32
	tokens    []token // reused between texts
}

func (c *corpus) read(text string) reading {
	if text = strings.TrimSpace(text); text == "" {
		return reading{wording: blank}
	}
	if c.byWording == nil {
		c.byWording, c.byFeature = map[uint64]int32{}, map[uint64]int32{}
	}
	var (
		r   reading
		key uint64
	)
	c.tokens = tokenise(c.tokens[:0], text)
	words := c.tokens[:0]
	for _, t := range c.tokens {
		switch t.kind {
		case number:
			r.numbers = mix(r.numbers, t.id)
		case negation:
			r.negations++
		case word, han:
			key, words = mix(key, t.id), append(words, t)
		}
	}
	if len(words) == 0 {
		key = hash(text) // with no word to go by, only a repeat matches
	}
	var seen bool
	if r.wording, seen = c.byWording[key]; !seen {
		r.wording = int32(len(c.wordings))
		c.byWording[key], c.wordings = r.wording, append(c.wordings, c.features(words, titleLength(text, words)))
	}
	return r
}

// titleLength counts the words of a first line that is short beside the rest.
func titleLength(text string, words []token) int {
	end := strings.IndexByte(text, '\n')
	if n := slices.IndexFunc(words, func(t token) bool { return t.Start > end }); n > 0 && 2*n < len(words) {
		return n
	}
	return 0
}

// features are the words and, since Chinese has no spaces to mark its words,
// the pairs of neighbouring Han characters. Those of the title are kept apart.
func (c *corpus) features(words []token, title int) []int32 {
	set := make([]int32, 0, len(words))
	for i, t := range words {
		set = append(set, c.feature(t.id, i < title))
		if i > 0 && t.kind == han && words[i-1].kind == han {
			set = append(set, c.feature(mix(words[i-1].id, t.id), i <= title))
		}
	}
	slices.Sort(set)
	set = slices.Compact(set)
	for _, f := range set {
		c.counts[f]++
	}
	return set
}

func (c *corpus) feature(id uint64, inTitle bool) int32 {
	if inTitle {
		id = ^id
	}
	f, ok := c.byFeature[id]
	if !ok {
		f = int32(len(c.counts))
		c.byFeature[id], c.counts, c.inTitle = f, append(c.counts, 0), append(c.inTitle, inTitle)
	}
	return f
}

// weights make rare features count most, so that the words of a template that
// every row shares do not make the rows alike.
func (c *corpus) weights() []float32 {
	// The prior stands for unseen rows: a handful says little about what is rare.
	const prior, floor = 50, 0.1
	// Two authors who file the same requirement seldom give it the same title.
	const titleWeight = 0.4
	weights := make([]float32, len(c.counts))
	for f, n := range c.counts {
		// A word of one row weighs the same as a word that just a pair shares.
		weights[f] = floor + float32(math.Log(float64(len(c.wordings)+prior)/float64(max(n, 2))))
		if c.inTitle[f] {
			weights[f] *= titleWeight
		}
	}
	return weights
}

// hash is 64-bit FNV-1a. Unlike hash/maphash it is the same in every run.
func hash(s string) uint64 {
	h := uint64(14695981039346656037)
	for i := range len(s) {
		h = (h ^ uint64(s[i])) * 1099511628211
	}
	return h
}

// mix hashes an ordered pair, with the finaliser of SplitMix64.
func mix(a, b uint64) uint64 {
	x := (a+1)*0x9E3779B97F4A7C15 + b
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}
