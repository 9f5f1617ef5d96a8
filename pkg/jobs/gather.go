package jobs

import (
	"context"
	"runtime"
	"slices"
	"sync"
)

// gatherer lets concurrent callers share a round trip. One round is out at a
// time, and whoever comes meanwhile joins the next, so nobody waits on a timer.
type gatherer[In, Out any] struct {
	most int            // callers in one round
	send func([]In) Out // owns its argument

	mu      sync.Mutex
	queue   []*round[In, Out] // oldest first; only the last takes more callers
	sending bool
}

type round[In, Out any] struct {
	in   []In
	done chan struct{} // closed when out is set
	out  Out
}

// do returns the answer to the caller's round, and the caller's place in it.
// If ctx ends first, the round is sent all the same.
func (g *gatherer[In, Out]) do(ctx context.Context, in In) (out Out, place int, err error) {
	r, place := g.join(in)
	select {
	case <-r.done:
		return r.out, place, nil
	case <-ctx.Done():
		return out, place, context.Cause(ctx)
	}
}

func (g *gatherer[In, Out]) join(in In) (*round[In, Out], int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if n := len(g.queue); n == 0 || len(g.queue[n-1].in) == g.most {
		g.queue = append(g.queue, &round[In, Out]{done: make(chan struct{})})
	}
	r := g.queue[len(g.queue)-1]
	r.in = append(r.in, in)
	if !g.sending {
		g.sending = true
		go g.run()
	}
	return r, len(r.in) - 1
}

// run ends when nothing is left to send, so a client needs no Close.
func (g *gatherer[In, Out]) run() {
	for {
		runtime.Gosched() // so that every runnable job joins
		g.mu.Lock()
		if len(g.queue) == 0 {
			g.sending = false
			g.mu.Unlock()
			return
		}
		r := g.queue[0]
		g.queue = slices.Delete(g.queue, 0, 1)
		g.mu.Unlock()
		r.out = g.send(r.in)
		close(r.done)
	}
}
