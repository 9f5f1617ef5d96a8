package metrics

import (
	"slices"
	"time"
)

// bounds, in seconds, run from an offline answer to a job that sat out an outage.
var bounds = [...]float64{.002, .005, .01, .025, .05, .1, .25, .5, 1, 1.5, 2.5, 5, 7.5, 10, 15, 30, 60, 120, 300}

// Histogram counts durations. Those of several workers add up.
type Histogram struct {
	// Counts has a count for each bound, and one for all that is longer.
	Counts  [len(bounds) + 1]uint64 `json:"counts"`
	Seconds float64                 `json:"seconds"`
}

func (h *Histogram) observe(d time.Duration) {
	bucket, _ := slices.BinarySearch(bounds[:], d.Seconds())
	h.Counts[bucket]++
	h.Seconds += d.Seconds()
}

// Add adds other to h.
func (h *Histogram) Add(other *Histogram) {
	for i, n := range other.Counts {
		h.Counts[i] += n
	}
	h.Seconds += other.Seconds
}

// Count is the number of durations.
func (h *Histogram) Count() (total uint64) {
	for _, n := range h.Counts {
		total += n
	}
	return total
}

// Quantile estimates, as Prometheus does, the seconds within which a share q
// of the durations fall. It is 0 when there are none.
func (h *Histogram) Quantile(q float64) float64 {
	rank, lower := q*float64(h.Count()), 0.0
	if rank == 0 {
		return 0
	}
	for i, upper := range bounds {
		n := float64(h.Counts[i])
		if rank <= n {
			return lower + (upper-lower)*rank/n
		}
		rank, lower = rank-n, upper
	}
	return lower
}

// cumulative is the buckets as Prometheus counts them.
func (h *Histogram) cumulative() map[float64]uint64 {
	buckets := make(map[float64]uint64, len(bounds))
	var below uint64
	for i, upper := range bounds {
		below += h.Counts[i]
		buckets[upper] = below
	}
	return buckets
}
