// Command worker analyses the jobs on a NATS server until it is stopped.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/reqfuse/internal/cli"
	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/internal/worker"
)

// failure marks an error that arose after the usage and the config had passed.
type failure struct{ error }

func main() {
	cli.PaceCollector()
	ctx := cli.Interruptible()
	err := rootCommand().ExecuteContext(ctx)
	failed, ran := errors.AsType[failure](err)
	if err == nil || ran && ctx.Err() != nil && errors.Is(failed.error, context.Canceled) {
		return
	}
	fmt.Fprintln(os.Stderr, "worker:", err)
	if ran {
		os.Exit(1)
	}
	os.Exit(2)
}

func rootCommand() *cobra.Command {
	var path string
	root := &cobra.Command{
		Use:   "worker",
		Short: "Analyse software requirements from a NATS server",
		Long: `Analyse software requirements from a NATS server, its own by default.

It runs until SIGINT or SIGTERM, then finishes its calls and exits 0. A second
signal stops it at once. SIGHUP reloads the models and policies in the config.`,
		Example: `  worker                                # offline rules only; dashboard on 127.0.0.1:8080
  worker --config configs/ollama.yaml   # a local model
  worker check --config my.yaml --call  # check the file, and call each model once
  worker drill --config my.yaml         # rehearse an outage, calling no real model`,
		Version: cli.Version(), Args: cobra.NoArgs, SilenceUsage: true, SilenceErrors: true,
		RunE: func(cmd *cobra.Command, _ []string) error { return serve(cmd.Context(), path) },
	}
	root.PersistentFlags().StringVarP(&path, "config", "c", "", "YAML config `file`")
	cobra.CheckErr(root.MarkPersistentFlagFilename("config", "yaml", "yml"))
	root.AddCommand(checkCommand(&path), drillCommand(&path))
	return root
}

func serve(ctx context.Context, path string) error {
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	cfg, err := config.Load(path)
	if err != nil {
		return err
	}
	log := cli.Logger(cfg.LogLevel)
	w, err := worker.Start(ctx, cfg, log)
	if err != nil {
		return failure{err}
	}
	for {
		select {
		case <-hangups:
			w.Reload(ctx, path)
		case <-ctx.Done():
			log.Info().Msg("draining; a second signal stops at once")
			w.Stop()
			log.Info().Msg("worker stopped")
			return nil
		}
	}
}
