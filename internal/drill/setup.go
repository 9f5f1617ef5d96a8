// Package drill rehearses an outage: a real worker with the user's policies,
// against simulated providers.
package drill

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/rs/zerolog"

	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/internal/worker"
	"example.com/reqfuse/pkg/jobs"
)

// Plan says what to rehearse.
type Plan struct {
	// Model is the alias that goes down.
	Model string
	// Outage is how long; 0 is until the breaker has opened and a probe has failed.
	Outage time.Duration
	// Rate is the jobs queued each second.
	Rate int
}

// Complete checks the plan against cfg and fills in its model. A cfg with no
// model gets one whose policies make a short drill.
func (p *Plan) Complete(cfg *config.Config) error {
	if cfg.Offline() {
		model := config.DefaultModel()
		model.Provider.Model, model.Policy.Price.Input, model.Policy.Price.Output = "simulated", 2, 8
		model.Policy.Breaker.Open = 3 * time.Second
		cfg.Models = map[string]config.Model{jobs.Default: model}
	}
	aliases := slices.Sorted(maps.Keys(cfg.Models))
	if p.Model == "" && slices.Contains(aliases, jobs.Default) {
		p.Model = jobs.Default
	}
	p.Model = cmp.Or(p.Model, aliases[0])
	switch {
	case !slices.Contains(aliases, p.Model):
		return fmt.Errorf("--model %q is not in the config; it has %q", p.Model, aliases)
	case p.Rate < 1 || p.Rate > 1000:
		return errors.New("--rate must be from 1 to 1000")
	case p.Outage < 0:
		return errors.New("--outage must not be negative")
	}
	return nil
}

// Drill is a worker that is cut off from everything real.
type Drill struct {
	plan     Plan
	model    config.Model
	out      io.Writer
	provider *sim.Server
	worker   *worker.Worker
	store    string
	script
}

// Start takes a completed plan. It rewrites cfg so that only its policies remain.
func Start(ctx context.Context, cfg *config.Config, plan Plan, out io.Writer) (_ *Drill, err error) {
	d := &Drill{plan: plan, model: cfg.Models[plan.Model], out: out}
	defer func() {
		if err != nil {
			d.Stop()
		}
	}()
	if d.store, err = os.MkdirTemp("", "reqfuse-drill-"); err != nil {
		return nil, err
	}
	if d.provider, err = sim.Start(); err != nil {
		return nil, err
	}
	d.target, d.latency = plan.Model, min(200*time.Millisecond, d.model.Policy.Timeout/10)
	d.provider.Set(d.reply)
	cfg.NATS = config.NATS{Listen: "127.0.0.1:0", Data: d.store, Sync: "interval", Replicas: 1}
	cfg.Traces, cfg.HTTPTokenEnv = "", ""
	cfg.ReplyPrefixes = config.Default().ReplyPrefixes
	if cfg.HTTP != "off" && cfg.HTTP != config.DefaultHTTP {
		cfg.HTTP = "127.0.0.1:0" // a real worker may be listening at the configured address
	}
	for alias, model := range cfg.Models {
		model.Provider.URL, model.Provider.KeyEnv, model.Provider.Model = d.provider.URL(), "", alias
		model.Policy.Breaker.Gauges = nil
		cfg.Models[alias] = model
	}
	if d.worker, err = worker.Start(ctx, cfg, zerolog.Nop()); err != nil {
		return nil, err
	}
	return d, nil
}

// Stop leaves nothing behind.
func (d *Drill) Stop() {
	if d.worker != nil {
		d.worker.Stop()
	}
	if d.provider != nil {
		d.provider.Close()
	}
	_ = os.RemoveAll(d.store) // it is in the temporary folder anyway
}
