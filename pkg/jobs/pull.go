package jobs

import (
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// pullExpiry is short so that a pull lost with a server is soon replaced.
	pullExpiry = time.Second
	maxPull    = 256
)

// Puller takes messages from a durable consumer, never more than its owner
// has room for, and keeps their leases alive. The library's Consume would
// prefetch messages whose leases then run out in its buffer, and every one of
// those is a paid call made twice.
type Puller struct {
	nc      *nats.Conn
	next    string // the consumer's pull subject
	room    func() int
	wake    chan struct{}
	lease   atomic.Int64
	backlog atomic.Uint64

	mu    sync.Mutex
	held  map[*Lease]struct{}
	pull  int // numbers the pull that is out; there is one at most
	asked int // messages that it may still bring
}

// NewPuller returns a puller that holds at most room() messages at a time.
func (c *Client) NewPuller(info *jetstream.ConsumerInfo, room func() int) *Puller {
	p := &Puller{
		nc: c.nc, next: jetstream.DefaultAPIPrefix + "CONSUMER.MSG.NEXT." + info.Stream + "." + info.Name,
		room: room, wake: make(chan struct{}, 1), held: map[*Lease]struct{}{},
	}
	p.Refresh(info)
	return p
}

// Refresh adopts the consumer's current lease and backlog, and has the puller ask room again.
func (p *Puller) Refresh(info *jetstream.ConsumerInfo) {
	p.lease.Store(int64(info.Config.AckWait))
	p.backlog.Store(info.NumPending)
	p.Wake()
}

// Backlog is the number of messages that no worker had taken, as last seen.
func (p *Puller) Backlog() uint64 { return p.backlog.Load() }

// Wake tells the puller that room may have grown.
func (p *Puller) Wake() {
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

// Run hands each message to take, which must not block, until ctx is done. It
// returns when every lease has been released.
func (p *Puller) Run(ctx context.Context, take func(*Lease)) error {
	inbox := p.nc.NewInbox() + "."
	sub, err := p.nc.Subscribe(inbox+"*", func(msg *nats.Msg) {
		if lease := p.receive(msg, inbox); lease != nil {
			take(lease)
		}
	})
	if err != nil {
		return err
	}
	// Pulls bound what can be pending, and a dropped message would wait out its lease.
	if err := sub.SetPendingLimits(-1, -1); err != nil {
		return err
	}
	closed := sub.StatusChanged(nats.SubscriptionClosed)
	renew, lost := time.NewTimer(0), time.NewTimer(pullExpiry)
	defer renew.Stop()
	defer lost.Stop()
	stop := ctx.Done()
	var lease int64 // as of the last renewal
	for closed != nil || !p.idle() {
		if ctx.Err() == nil && p.ask(inbox) {
			lost.Reset(2 * pullExpiry)
		}
		if p.lease.Load() < lease {
			renew.Reset(0) // another worker has shortened it
		}
		select {
		case <-p.wake:
			runtime.Gosched() // so that one pull replaces every job that is about to end
		case <-lost.C:
			p.endPull(-1)
			lost.Reset(2 * pullExpiry)
		case <-renew.C:
			p.renew()
			lease = p.lease.Load()
			renew.Reset(time.Duration(lease) / 3)
		case <-stop:
			// Draining delivers what is already on the wire, so nothing waits out a lease.
			stop = nil
			if !p.nc.IsConnected() || sub.Drain() != nil {
				closed, _ = nil, sub.Unsubscribe()
			}
		case <-closed:
			closed = nil
		}
	}
	return nil
}

// ask sends a pull for the free slots, unless one is out.
func (p *Puller) ask(inbox string) bool {
	room := p.room()
	p.mu.Lock()
	n := min(room-len(p.held), maxPull)
	if p.asked > 0 || n <= 0 || !p.nc.IsConnected() {
		p.mu.Unlock()
		return false
	}
	p.pull++
	p.asked = n
	reply := inbox + strconv.Itoa(p.pull)
	p.mu.Unlock()
	// A pull that cannot be sent is replaced like one that is lost.
	_ = p.nc.PublishRequest(p.next, reply, fmt.Appendf(nil, `{"batch":%d,"expires":%d}`, n, pullExpiry))
	return true
}

func (p *Puller) receive(msg *nats.Msg, inbox string) *Lease {
	lease := newLease(msg, p)
	if lease == nil {
		pull, _ := strconv.Atoi(strings.TrimPrefix(msg.Subject, inbox))
		if msg.Header.Get("Status") == "408" {
			p.endPull(pull)
		} else { // an error, which asking again at once would only repeat
			time.AfterFunc(pullExpiry/4, func() { p.endPull(pull) })
		}
		return nil
	}
	p.backlog.Store(lease.behind)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.held[lease] = struct{}{}
	if p.asked = max(p.asked-1, 0); p.asked == 0 {
		p.Wake()
	}
	return lease
}

// endPull notes that a pull, or whichever is out if it is -1, will bring no more.
func (p *Puller) endPull(pull int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if pull == p.pull || pull == -1 {
		p.asked = 0
		p.Wake()
	}
}

func (p *Puller) renew() {
	p.mu.Lock()
	held := slices.Collect(maps.Keys(p.held))
	p.mu.Unlock()
	for _, l := range held {
		_ = p.nc.Publish(l.ack, []byte("+WPI")) // two more tries come before the lease ends
	}
}

func (p *Puller) release(l *Lease, verdict []byte) error {
	err := p.nc.Publish(l.ack, verdict)
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.held, l)
	if p.asked == 0 || len(p.held) == 0 {
		p.Wake()
	}
	return err
}

func (p *Puller) idle() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.held) == 0
}
