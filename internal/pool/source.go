package pool

import (
	"strconv"
	"strings"
	"time"
)

// QueuedAt reads, from the Source of a stored result, when the server took its
// job. It is zero for an ask. It undoes what queuedTask writes.
func QueuedAt(source string) time.Time {
	stamp, _, queued := strings.Cut(source, "-")
	nanos, err := strconv.ParseInt(stamp, 36, 64)
	if !queued || err != nil {
		return time.Time{}
	}
	return time.Unix(0, nanos).UTC()
}
