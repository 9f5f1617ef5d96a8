// Package worker runs one worker process: its broker, its pool, its HTTP
// front and its traces, and the swap of one pool for another on a reload.
package worker

import (
	"context"
	"errors"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/rs/zerolog"

	"example.com/reqfuse/internal/broker"
	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/internal/pool"
)

// Worker is a running worker. Reload and Stop are for one goroutine.
type Worker struct {
	cfg      *config.Config // as at the start
	log      zerolog.Logger
	broker   *broker.Broker
	front    *front
	options  pool.Options
	pool     atomic.Pointer[pool.Pool]
	retiring sync.WaitGroup
	flush    func()
	hadModel bool
}

// Start returns once the worker takes jobs.
func Start(ctx context.Context, cfg *config.Config, log zerolog.Logger) (_ *Worker, err error) {
	w := &Worker{cfg: cfg, log: log, options: pool.Options{Log: log}}
	defer func() {
		if err != nil {
			w.Stop()
		}
	}()
	if w.options.Tracer, w.flush, err = startTraces(ctx, cfg.Traces, log); err != nil {
		return nil, err
	}
	if w.broker, err = broker.Open(ctx, cfg, log); err != nil {
		w.broker = nil // Open has closed it
		return nil, err
	}
	if w.front, err = startHTTP(cfg, w.broker, w.pool.Load, log); err != nil {
		return nil, err
	}
	w.options.Observer = w.front.Observer()
	if err := w.serve(ctx, cfg); err != nil {
		return nil, err
	}
	if cfg.Offline() {
		log.Warn().Msg("no model is configured: jobs for `default` are answered by the offline rules, with reason no_model")
	}
	log.Info().Str("nats", w.broker.URL).Str("http", w.URL()).Msg("worker ready")
	return w, nil
}

// serve starts a pool and only then retires the one before it, so that asks
// always find a taker. The old pool's calls in flight finish and are stored.
func (w *Worker) serve(ctx context.Context, cfg *config.Config) error {
	p, err := pool.Start(ctx, w.broker, cfg, w.options)
	if err != nil {
		return err
	}
	w.hadModel = !cfg.Offline()
	if old := w.pool.Swap(p); old != nil {
		w.retiring.Go(old.Stop)
	}
	return nil
}

// Reload adopts the models and policies in a file. If anything is wrong with
// it, the worker goes on as it was.
func (w *Worker) Reload(ctx context.Context, path string) {
	cfg, err := config.Load(path)
	switch {
	case path == "":
		w.log.Warn().Msg("nothing to reload: the worker was started without --config")
		return
	case err != nil:
	case cfg.Offline() && w.hadModel:
		err = errNoModels
	default:
		err = w.serve(ctx, cfg)
	}
	if err != nil {
		w.log.Error().Err(err).Msg("reload failed; the old config is still running")
		return
	}
	if !reflect.DeepEqual(fixed(cfg), fixed(w.cfg)) {
		w.log.Warn().Msg("changes to nats, http, traces, log_level, keep and capacity take effect at the next start")
	}
	w.log.Info().Int("models", len(cfg.Models)).Int("pipelines", len(cfg.Pipelines)).Msg("config reloaded")
}

var errNoModels = errors.New("the file has no model, so queued jobs would get templates; it may be half written")

// fixed is the part of a config that a reload cannot change.
func fixed(c *config.Config) config.Config {
	return config.Config{
		NATS: c.NATS, HTTP: c.HTTP, HTTPTokenEnv: c.HTTPTokenEnv, Traces: c.Traces, LogLevel: c.LogLevel, Keep: c.Keep, Capacity: c.Capacity,
	}
}

// URL is the address of the dashboard, or "" if there is none.
func (w *Worker) URL() string { return w.front.URL() }

// Broker is the worker's connection.
func (w *Worker) Broker() *broker.Broker { return w.broker }

// Stop drains the worker: calls in flight finish and are stored, and waiting jobs go back to the queue.
func (w *Worker) Stop() {
	if p := w.pool.Swap(nil); p != nil {
		p.Stop()
	}
	w.retiring.Wait()
	if w.front != nil {
		w.front.Stop()
	}
	if w.broker != nil {
		w.broker.Close()
	}
	if w.flush != nil {
		w.flush()
	}
}
