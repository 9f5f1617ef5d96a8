package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// PaceCollector lets garbage grow by a fixed amount between collections, not
// by Go's default of as much again as is live. A small heap is then collected
// less often, and one that holds thousands of calls or a large backlog grows
// by half at most. GOGC, if set, decides instead.
func PaceCollector() {
	if os.Getenv("GOGC") == "" {
		pace(struct{}{})
	}
}

// pace sets the collector's goal, and runs again after the next collection.
func pace(struct{}) {
	const roomy, tight, mostPercent = 64 << 20, 12 << 20, 400
	used := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	metrics.Read(used)
	live := int64(used[0].Value.Uint64() + used[1].Value.Uint64())
	garbage := max(roomy-live, tight, (live-roomy)/2)
	debug.SetGCPercent(int(min(100*garbage/max(live, 1), mostPercent)))
	runtime.AddCleanup(new([32]byte), pace, struct{}{})
}
