package resilience

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"example.com/reqfuse/pkg/sleep"
)

// memory is a broker for tests.
type memory struct {
	latency time.Duration // one way

	mu        sync.Mutex
	values    map[string]stored
	listeners map[chan letter]bool
}

type stored struct {
	value    []byte
	revision uint64
}

type letter struct {
	msg []byte
	due time.Time
}

func newMemory(latency time.Duration) *memory {
	return &memory{latency: latency, values: map[string]stored{}, listeners: map[chan letter]bool{}}
}

// link is one worker's connection to a memory. It implements Fleet.
type link struct {
	*memory
	cut  atomic.Bool // nothing passes
	deaf atomic.Bool // no gossip arrives
}

var errCut = errors.New("the broker cannot be reached")

// visit runs do at the broker. A cut on the way back loses the reply to a write that was made.
func (l *link) visit(ctx context.Context, do func() error) error {
	if !sleep.For(ctx, l.latency) || l.cut.Load() {
		return errCut
	}
	l.mu.Lock()
	err := do()
	l.mu.Unlock()
	if !sleep.For(ctx, l.latency) || l.cut.Load() {
		return errCut
	}
	return err
}

func (l *link) Load(ctx context.Context, bucket, key string) ([]byte, uint64, error) {
	var s stored
	err := l.visit(ctx, func() error {
		s = l.values[bucket+"."+key]
		return nil
	})
	return s.value, s.revision, err
}

func (l *link) Swap(ctx context.Context, bucket, key string, value []byte, revision uint64) error {
	return l.visit(ctx, func() error {
		if l.values[bucket+"."+key].revision != revision {
			return ErrStale
		}
		l.values[bucket+"."+key] = stored{value, revision + 1}
		return nil
	})
}

func (l *link) Tell(_ string, msg []byte) {
	if l.cut.Load() {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for inbox := range l.listeners {
		select {
		case inbox <- letter{msg, time.Now().Add(2 * l.latency)}:
		default:
		}
	}
}

func (l *link) Listen(_ string, hear func([]byte)) (func(), error) {
	inbox := make(chan letter, 1024)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.listeners[inbox] = true
	go func() {
		for letter := range inbox {
			if time.Sleep(time.Until(letter.due)); !l.cut.Load() && !l.deaf.Load() {
				hear(letter.msg)
			}
		}
	}()
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		delete(l.listeners, inbox)
		close(inbox)
	}, nil
}

// MemoryFleet is a Fleet for the examples.
func MemoryFleet() Fleet { return &link{memory: newMemory(0)} }
