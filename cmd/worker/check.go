package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/internal/pool"
)

func checkCommand(path *string) *cobra.Command {
	var call bool
	cmd := &cobra.Command{
		Use:     "check",
		Short:   "Check a config, and on request call each model once",
		Example: "  worker check --config my.yaml\n  worker check --config my.yaml --call",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cfg, err := config.Load(*path)
			if err != nil {
				return err
			}
			out := cmd.OutOrStdout()
			fmt.Fprintf(out, "The config is valid. Models: %d. Pipelines: %d.\n", len(cfg.Models), len(cfg.Pipelines))
			if cfg.Offline() {
				fmt.Fprintln(out, "With no model, only the offline rules will answer.")
			}
			if !call {
				return nil
			}
			return callEach(cmd.Context(), out, cfg)
		},
	}
	cmd.Flags().BoolVar(&call, "call", false, "make one small, paid call to each model")
	return cmd
}

func callEach(ctx context.Context, out io.Writer, cfg *config.Config) error {
	failed := 0
	for _, alias := range slices.Sorted(maps.Keys(cfg.Models)) {
		model, start := cfg.Models[alias], time.Now()
		tokens, err := pool.Probe(ctx, model)
		if err != nil {
			failed++
			fmt.Fprintf(out, "%s (%s): %v\n", alias, model.Provider.Model, err)
			continue
		}
		fmt.Fprintf(out, "%s (%s): ok, a valid analysis in %s, %d + %d tokens\n",
			alias, model.Provider.Model, time.Since(start).Round(time.Millisecond), tokens.Input, tokens.Output)
	}
	if failed > 0 {
		return failure{fmt.Errorf("%d of %d models gave no valid analysis", failed, len(cfg.Models))}
	}
	return nil
}
