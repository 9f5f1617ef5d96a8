package pool

import (
	"context"
	"strconv"
)

const (
	// trustedDeliveries is how often a job is delivered before it is suspected
	// of killing its workers. Restarts and a neighbour's crash deliver it again too.
	trustedDeliveries = 3
	// strikes is how often a worker may die under a suspect before it is ended.
	strikes = 2
)

// isolate runs a queue's suspects one at a time on this worker, each with a
// stored mark that only a crash leaves behind. So the job that kills a worker
// collects the marks, and those that were merely held beside it do not. Queues
// do not share a turn, since its holder may be waiting out an outage.
func (p *Pool) isolate(ctx context.Context, t *task) (release func(), poison bool) {
	if t.deliveries <= trustedDeliveries {
		return func() {}, false
	}
	turn := t.route.suspects[t.lane]
	select {
	case turn <- struct{}{}:
	case <-ctx.Done():
		return func() {}, false
	}
	key, crashes := "strikes."+string(t.lane)+"."+t.source, 0
	if entry, err := p.control.Get(ctx, key); err == nil {
		crashes, _ = strconv.Atoi(string(entry.Value()))
	}
	// A mark that cannot be written or cleared moves the job's end by one try.
	_, _ = p.control.PutString(ctx, key, strconv.Itoa(crashes+1))
	return func() {
		_, _ = p.control.PutString(p.lastOrders, key, strconv.Itoa(crashes))
		<-turn
	}, crashes >= strikes
}
