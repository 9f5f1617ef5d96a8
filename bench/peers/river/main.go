// Command river works the jobs with River on PostgreSQL, under River's default retries.
package main

import (
	"context"
	"flag"
	"log"
	"log/slog"
	"os"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"example.com/reqfuse/bench/peers/call"
)

var cooldown = flag.Duration("cooldown", river.FetchCooldownDefault, "least time between fetches")

func main() { call.Main(run) }

func run(ctx context.Context, database string, model *call.Client, concurrency int) error {
	pool, err := pgxpool.New(ctx, database)
	if err != nil {
		return err
	}
	defer pool.Close()
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[call.Job]) error {
		result, err := model.Analyse(ctx, job.Args)
		if err != nil {
			return err
		}
		// The cheapest store that River has: the batched update that completes the job.
		return river.RecordOutput(ctx, result)
	}))
	client, err := river.NewClient(riverpgxv5.New(pool), &river.Config{
		Workers: workers, FetchCooldown: *cooldown, FetchPollInterval: max(*cooldown, 100*time.Millisecond),
		Queues: map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: concurrency}},
		Logger: slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError})),
	})
	if err != nil {
		return err
	}
	// Calls in flight outlive the signal, and are stored.
	working := context.WithoutCancel(ctx)
	if err := client.Start(working); err != nil {
		return err
	}
	log.Print(call.Ready)
	<-ctx.Done()
	return client.Stop(working)
}
