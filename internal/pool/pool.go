// Package pool answers jobs: it takes them from both lanes, calls models under
// their guards, falls back, stores each result once, and replies.
package pool

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nats.go/micro"
	"github.com/rs/zerolog"
	"go.opentelemetry.io/otel/trace"

	"example.com/reqfuse/internal/broker"
	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/pkg/analysis"
	"example.com/reqfuse/pkg/fallback"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

// grace is how long a stopping pool goes on with asks, and with a result that it cannot store.
const grace = 20 * time.Second

// Observer is told what a pool does. Its methods run on the job's path, so they must be quick.
type Observer interface {
	// Called follows each call to a model.
	Called(model string, call resilience.CallEvent)
	// Changed follows each change of a breaker; from is zero when the pool starts.
	Changed(model string, from, to resilience.Status)
	// Answered follows each new result, not a repeat of a stored one.
	Answered(alias string, lane Lane, result *jobs.Result)
}

// Options are a pool's outlets. Observer and Tracer may be nil.
type Options struct {
	Log      zerolog.Logger
	Observer Observer
	Tracer   trace.Tracer
}

// Pool serves one configuration's models and pipelines.
type Pool struct {
	Options
	cfg     *config.Config
	broker  *broker.Broker
	client  *jobs.Client
	control jetstream.KeyValue
	chain   fallback.Chain
	models  map[string]*model
	routes  []*route
	service micro.Service

	intake     context.Context // done when the pool stops taking jobs
	stopIntake context.CancelFunc
	lastOrders context.Context // done a grace period later
	giveUp     context.CancelFunc
	running    sync.WaitGroup
	crew       crew

	active active
	full   atomic.Bool  // the result stream is at its limit
	stuck  atomic.Int32 // results that a full store has refused
}

// Start returns once the pool serves every alias in cfg. Two pools may share a
// broker, which is how a worker changes its configuration without a gap.
func Start(ctx context.Context, b *broker.Broker, cfg *config.Config, opt Options) (_ *Pool, err error) {
	p := &Pool{Options: opt, cfg: cfg, broker: b, client: b.Client, models: map[string]*model{}}
	p.intake, p.stopIntake = context.WithCancel(context.Background())
	p.lastOrders, p.giveUp = context.WithCancel(context.Background())
	p.active.init()
	p.crew.work = make(chan func())
	defer func() {
		if err != nil {
			p.Stop()
		}
	}()
	p.chain = fallback.Chain{Tiers: cfg.Fallback, Cache: &fallback.Cache{NC: b.Conn}, Trace: p.traceTier}
	if p.chain.Rules, err = analysis.New(cfg.Analysis); err != nil {
		return nil, err
	}
	p.plan()
	for _, r := range p.routes {
		if err := p.openQueue(ctx, r); err != nil {
			return nil, fmt.Errorf("queue %s: %w", r.alias, err)
		}
	}
	for _, m := range p.models {
		if err := b.Persist(ctx, func(ctx context.Context) error { return p.startGuard(ctx, m) }); err != nil {
			return nil, fmt.Errorf("breaker %s: %w", m.alias, err)
		}
	}
	if err := p.watchStore(ctx); err != nil {
		return nil, err
	}
	if err := p.watchCancellations(ctx); err != nil {
		return nil, err
	}
	for _, r := range p.routes {
		p.running.Go(func() { p.serveQueue(r, r.fresh, Queued) })
		p.running.Go(func() { p.serveQueue(r, r.upgrades, Upgrade) })
		p.running.Go(func() { p.tendQueue(r) })
	}
	return p, p.serveAsks()
}

// Stop takes no more work, lets calls in flight finish and be stored, and hands
// waiting jobs back to the queue at no cost to them.
func (p *Pool) Stop() {
	p.stopIntake()
	timer := time.AfterFunc(grace, p.giveUp)
	defer timer.Stop()
	p.stopAsks()
	p.running.Wait()
	p.giveUp()
	close(p.crew.work)
	var guards sync.WaitGroup
	for _, m := range p.models {
		guards.Go(m.stop)
	}
	guards.Wait()
}

// ModelLoad is one model's calls on this worker.
type ModelLoad struct {
	// InFlight is the calls now, and Limit the number that adaptive concurrency allows.
	InFlight, Limit int
}

// Load is each model's present load, by alias.
func (p *Pool) Load() map[string]ModelLoad {
	loads := make(map[string]ModelLoad, len(p.models))
	for alias, m := range p.models {
		inFlight, limit := m.guard.Load()
		loads[alias] = ModelLoad{inFlight, limit}
	}
	return loads
}

// ReplyPrefixes are those that this pool's jobs are held to.
func (p *Pool) ReplyPrefixes() []string { return p.cfg.ReplyPrefixes }

// StoreFull reports whether paid calls are stopped because results cannot be stored.
func (p *Pool) StoreFull() bool { return p.full.Load() || p.stuck.Load() > 0 }

// every runs step each second, and when kick yields, until the pool stops. It
// logs the first error of each run of them.
func (p *Pool) every(what string, kick <-chan struct{}, step func(context.Context) error) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for failing := false; ; {
		select {
		case <-p.intake.Done():
			return
		case <-kick:
		case <-ticker.C:
		}
		if !p.broker.Conn.IsConnected() {
			continue
		}
		ctx, cancel := context.WithTimeout(p.intake, 3*time.Second)
		err := step(ctx)
		cancel()
		if err != nil && !failing && p.intake.Err() == nil {
			p.Log.Warn().Err(err).Msg("cannot " + what + "; trying again")
		}
		failing = err != nil
	}
}
