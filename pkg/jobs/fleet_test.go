package jobs_test

import (
	"context"
	"log"
	"os"

	"github.com/nats-io/nats.go"
	"github.com/rs/zerolog"

	"example.com/reqfuse/internal/broker"
	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/internal/pool"
)

// startWorker runs a real server, and a worker with no model, in this process.
// A program would call nats.Connect instead.
func startWorker() (nc *nats.Conn, stop func()) {
	cfg := config.Default()
	var err error
	if cfg.NATS.Data, err = os.MkdirTemp("", "reqfuse-example-"); err != nil {
		log.Fatal(err)
	}
	b, err := broker.OpenPrivate(context.Background(), cfg, zerolog.Nop())
	if err != nil {
		log.Fatal(err)
	}
	p, err := pool.Start(context.Background(), b, cfg, pool.Options{Log: zerolog.Nop()})
	if err != nil {
		log.Fatal(err)
	}
	return b.Conn, func() {
		p.Stop()
		b.Close()
		_ = os.RemoveAll(cfg.NATS.Data)
	}
}
