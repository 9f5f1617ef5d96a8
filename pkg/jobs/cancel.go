package jobs

import (
	"context"
	"encoding/json"
	"fmt"
	"time"
)

// CancelPrefix and a batch make the key of its Cancellation in ControlBucket.
const CancelPrefix = "cancel."

// Cancellation ends the jobs of a batch that were queued before it. It holds
// stream sequences, so the batch's name can be used again at once.
type Cancellation struct {
	// Jobs is the last cancelled sequence of JobStream.
	Jobs uint64 `json:"jobs"`
	// Upgrades is the last cancelled sequence of UpgradeStream.
	Upgrades uint64 `json:"upgrades"`
	// At is the server's own time. It spares the jobs of a stream that is made
	// anew, and so uses the same sequences again.
	At time.Time `json:"at"`
}

// Cancel makes the unanswered jobs of a batch end as cancelled, with no more
// model calls. A call in flight finishes and keeps its answer; a provisional
// answer becomes final. It takes effect even if no worker runs at the moment.
func (c *Client) Cancel(ctx context.Context, batch string) error {
	if !ValidID(batch) {
		return fmt.Errorf("%q is not a batch name", batch)
	}
	var mark Cancellation
	for name, last := range map[string]*uint64{JobStream: &mark.Jobs, UpgradeStream: &mark.Upgrades} {
		stream, err := c.stream(ctx, name)
		if err != nil {
			return err
		}
		*last = stream.CachedInfo().State.LastSeq
		if now := stream.CachedInfo().TimeStamp; now.After(mark.At) {
			mark.At = now
		}
	}
	value, err := json.Marshal(mark)
	if err != nil {
		return err
	}
	_, err = c.js.Publish(ctx, "$KV."+ControlBucket+"."+CancelPrefix+batch, value)
	return err
}
