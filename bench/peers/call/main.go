package call

import (
	"context"
	"flag"
	"log"
	"os"
	"os/signal"
	"syscall"
)

// Ready is what every worker logs once it takes jobs.
const Ready = "worker ready"

// Main reads the flags that the peers share and runs one until it is signalled.
func Main(run func(ctx context.Context, store string, model *Client, concurrency int) error) {
	store := flag.String("store", "", "`address` of the broker or database")
	provider := flag.String("provider", "", "base `URL` of the provider")
	concurrency := flag.Int("concurrency", 256, "most jobs in flight")
	flag.Parse()
	if *store == "" || *provider == "" {
		log.Fatal("-store and -provider are required")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := run(ctx, *store, NewClient(*provider, *concurrency), *concurrency); err != nil {
		log.Fatal(err)
	}
}
