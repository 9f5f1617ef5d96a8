package resilience

import (
	"context"
	"encoding/json"
	"errors"
	"sync/atomic"
	"time"
)

const updateTimeout = 3 * time.Second

// clock is the time that a record's deadlines are written in. It is elapsed
// time only: it runs at this process's monotonic rate, and jumps forward to
// the reading in any record that it sees. So it is never ahead of the fleet,
// and no two wall clocks are compared. A newcomer that reads an old record
// only waits longer.
type clock struct {
	start  time.Time
	offset atomic.Int64
}

func (c *clock) now() time.Duration { return time.Since(c.start) + time.Duration(c.offset.Load()) }

func (c *clock) observe(reading time.Duration) {
	if behind := reading - c.now(); behind > 0 {
		c.offset.Add(int64(behind))
	}
}

// Stamp is the writer's reading of the record's clock.
type Stamp struct {
	Clock time.Duration `json:"clock_ns"`
}

func (s *Stamp) stamp() *Stamp { return s }

// record is a value that the fleet changes by compare-and-set. One goroutine updates it.
type record[T any, P interface {
	*T
	stamp() *Stamp
}] struct {
	fleet       Fleet
	bucket, key string
	clock       clock
}

// update returns the latest value after applying change, which reports whether
// it changed anything and may run several times. A missing or unreadable key
// is the zero value.
func (r *record[T, P]) update(ctx context.Context, change func(value P, now time.Duration) bool) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, updateTimeout)
	defer cancel()
	for {
		var value T
		raw, revision, err := r.fleet.Load(ctx, r.bucket, r.key)
		if err != nil {
			return value, err
		}
		if json.Unmarshal(raw, &value) != nil {
			value = *new(T)
		}
		if r.clock.start.IsZero() {
			r.clock.start = time.Now()
		}
		stamp := P(&value).stamp()
		r.clock.observe(stamp.Clock)
		stamp.Clock = r.clock.now()
		if !change(&value, stamp.Clock) {
			return value, nil
		}
		if raw, err = json.Marshal(&value); err != nil {
			return value, err
		}
		if err = r.fleet.Swap(ctx, r.bucket, r.key, raw, revision); !errors.Is(err, ErrStale) {
			return value, err
		}
	}
}
