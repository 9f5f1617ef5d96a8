package pool

import (
	"context"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/micro"

	"example.com/reqfuse/internal/cli"
	"example.com/reqfuse/pkg/jobs"
)

// floodAsks is how far past max_asks even a fallback is refused, which bounds memory.
const floodAsks = 10_000

// serveAsks offers every route as an endpoint of a NATS micro service.
func (p *Pool) serveAsks() (err error) {
	p.service, err = micro.AddService(p.broker.Conn, micro.Config{
		Name: "reqfuse", Version: cli.SemVer(), Description: "Analyses software requirements", QueueGroup: "reqfuse",
	})
	if err != nil {
		return err
	}
	for _, r := range p.routes {
		// No pending limit, since the library stops the whole service when one is passed.
		err := p.service.AddEndpoint(r.alias, micro.HandlerFunc(func(req micro.Request) { p.takeAsk(r, req) }),
			micro.WithEndpointSubject(jobs.AskPrefix+r.alias), micro.WithEndpointPendingLimits(-1, -1))
		if err != nil {
			return err
		}
	}
	return p.broker.Conn.Flush()
}

// takeAsk runs on the subscription's one goroutine, so it never waits.
func (p *Pool) takeAsk(r *route, req micro.Request) {
	t := p.askTask(r, req.Data(), nats.Header(req.Headers()), req.Reply())
	r.asks.Add(1)
	waiting := r.waitingAsks()
	if waiting > r.maxAsks+floodAsks {
		r.asks.Add(-1)
		p.reply(t, t.unstored(t.failure(jobs.ReasonOverloaded, "", time.Second)))
		return
	}
	t.overloaded = waiting > r.maxAsks
	p.running.Add(1)
	p.crew.run(func() {
		defer p.running.Done()
		defer r.asks.Add(-1)
		ctx, cancel := context.WithDeadline(p.lastOrders, t.deadline)
		defer cancel()
		p.handle(ctx, t)
	})
}

// stopAsks returns when every ask that the server has sent here has been taken.
func (p *Pool) stopAsks() {
	if p.service == nil {
		return
	}
	nc, taken := p.broker.Conn, make(chan struct{})
	if err := p.service.Stop(); err != nil {
		p.Log.Warn().Err(err).Msg("stopping the ask service")
	}
	if nc.IsConnected() {
		_ = nc.FlushTimeout(time.Second) // without a server, no more can come
	}
	if nc.Barrier(func() { close(taken) }) == nil {
		<-taken
	}
}
