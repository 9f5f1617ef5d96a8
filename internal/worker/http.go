package worker

import (
	"errors"

	"github.com/rs/zerolog"

	"example.com/reqfuse/internal/broker"
	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/internal/fleet"
	"example.com/reqfuse/internal/metrics"
	"example.com/reqfuse/internal/pool"
	"example.com/reqfuse/internal/web"
)

// front is what a worker shows of itself: to other workers, and over HTTP.
type front struct {
	meter  *metrics.Meter
	member *fleet.Member
	server *web.Server // nil with `http: off`
}

// startHTTP runs before the pool starts. current returns nil until the pool
// serves, and again while it drains.
func startHTTP(cfg *config.Config, b *broker.Broker, current func() *pool.Pool, log zerolog.Logger) (*front, error) {
	f := &front{meter: metrics.NewMeter()}
	var err error
	if f.member, err = fleet.Join(b.Client, f.meter, current); err != nil {
		return nil, err
	}
	if cfg.HTTP == "off" {
		return f, nil
	}
	f.server, err = web.Start(web.Options{
		Address: cfg.HTTP, Token: config.Secret(cfg.HTTPTokenEnv),
		Client: b.Client, Fleet: f.member, Metrics: f.meter.Handler(b.Client, current), Log: log,
		ReplyPrefixes: func() []string { // a reload may change them
			if p := current(); p != nil {
				return p.ReplyPrefixes()
			}
			return cfg.ReplyPrefixes
		},
		Ready: func() error { return readiness(b, current()) },
	})
	if err != nil {
		f.Stop()
		return nil, err
	}
	return f, nil
}

func readiness(b *broker.Broker, p *pool.Pool) error {
	switch {
	case p == nil:
		return errors.New("the worker is starting or draining")
	case !b.Conn.IsConnected():
		return errors.New("the worker has lost its NATS server")
	default:
		return nil
	}
}

// Observer counts what the pool does. It outlives a reload.
func (f *front) Observer() pool.Observer { return f.meter }

// URL is the dashboard's address; empty with `http: off`.
func (f *front) URL() string {
	if f.server == nil {
		return ""
	}
	return f.server.URL()
}

// Stop runs after the pool has drained.
func (f *front) Stop() {
	if f.server != nil {
		f.server.Stop()
	}
	f.member.Leave()
}
