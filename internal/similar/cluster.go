package similar

import "math"

const (
	// threshold is the weighted Jaccard similarity from which wordings are alike.
	threshold = 0.7
	// A wording is filed under bands keys, each made of bandSize MinHash
	// samples. Two at the threshold share a key with a chance of about
	// 1-(1-0.7³)¹⁶, or 99.9%.
	bands, bandSize = 16, 3
	// depth is how many wordings are tried under one key. It caps the
	// comparisons for a wording at bands*depth, however alike the input is.
	depth = 4
)

// cluster gives each wording a leader: the most alike earlier leader, or else
// itself. Comparing with leaders alone keeps a chain of small steps from
// joining texts that have nothing in common.
func (c *corpus) cluster() []int32 {
	var (
		n       = len(c.wordings)
		weights = c.weights()
		leaders = make([]int32, n)
		totals  = make([]float32, n)
		// The lists under each key hold a wording's index plus one; 0 ends them.
		newest  = make(map[uint32]int32, n)
		older   = make([][bands]int32, n)
		triedBy = make([]int32, n)
	)
	for i, set := range c.wordings {
		leaders[i] = int32(i)
		if len(set) == 0 {
			continue
		}
		self := int32(i + 1)
		totals[i] = shared(set, set, weights)
		keys := bandKeys(set, weights)
		best := float32(threshold)
		for band, key := range keys {
			older[i][band] = newest[key]
			for at, left := older[i][band], depth; at > 0 && left > 0; at, left = older[at-1][band], left-1 {
				j := at - 1
				// The test of sizes also keeps a long text from being read for every short one.
				if triedBy[j] == self || min(totals[i], totals[j]) < best*max(totals[i], totals[j]) {
					continue
				}
				triedBy[j] = self
				both := shared(set, c.wordings[j], weights)
				if alike := both / (totals[i] + totals[j] - both); alike >= best {
					best, leaders[i] = alike, j
				}
			}
		}
		if leaders[i] == int32(i) {
			for _, key := range keys {
				newest[key] = self
			}
		}
	}
	return leaders
}

// bandKeys samples features by a race that a heavier feature is likelier to
// win. Every wording runs the same races, so alike wordings have the same winners.
func bandKeys(set []int32, weights []float32) (keys [bands]uint32) {
	var (
		times   [bands * bandSize]float32
		winners [bands * bandSize]int32
	)
	for race := range times {
		times[race] = math.MaxFloat32
	}
	for _, f := range set {
		pace, random := 1/weights[f], mix(0, uint64(f))
		for race := range times {
			random = random*6364136223846793005 + 1442695040888963407
			if t := float32(int32(random>>33)) * pace; t < times[race] {
				times[race], winners[race] = t, f
			}
		}
	}
	for band := range keys {
		key := uint64(band)
		for _, f := range winners[band*bandSize:][:bandSize] {
			key = mix(key, uint64(f))
		}
		keys[band] = uint32(key)
	}
	return keys
}

// shared is the weight of the features that two sorted sets both have.
func shared(a, b []int32, weights []float32) (sum float32) {
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			sum += weights[a[i]]
			i, j = i+1, j+1
		}
	}
	return sum
}
