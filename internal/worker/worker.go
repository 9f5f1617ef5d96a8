// Package worker runs one worker process: its broker and its pool.
package worker

import (
	"context"

	"github.com/rs/zerolog"

	"example.com/reqfuse/internal/broker"
	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/internal/pool"
)

// Run serves until ctx is done, and then drains.
func Run(ctx context.Context, cfg *config.Config, log zerolog.Logger) error {
	b, err := broker.Open(ctx, cfg, log)
	if err != nil {
		return err
	}
	defer b.Close()
	p, err := pool.Start(ctx, b, cfg, pool.Options{Log: log})
	if err != nil {
		return err
	}
	if cfg.Offline() {
		log.Warn().Msg("no model is configured: jobs for `default` are answered by the offline rules, with reason no_model")
	}
	log.Info().Str("nats", b.URL).Msg("worker ready")
	<-ctx.Done()
	log.Info().Msg("draining; a second signal stops at once")
	p.Stop()
	log.Info().Msg("worker stopped")
	return nil
}
