// Command worker analyses the jobs on a NATS server until it is stopped.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"example.com/reqfuse/internal/cli"
	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/internal/worker"
)

func main() {
	var path string
	code := 2 // until the usage and the config have passed
	root := &cobra.Command{
		Use: "worker", Short: "Analyse the jobs on a NATS server", Version: cli.Version(),
		Args: cobra.NoArgs, SilenceUsage: true, SilenceErrors: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cfg, err := config.Load(path)
			if err != nil {
				return err
			}
			code = 1
			return worker.Run(cmd.Context(), cfg, cli.Logger(cfg.LogLevel))
		},
	}
	root.PersistentFlags().StringVarP(&path, "config", "c", "", "YAML config `file`")
	if err := root.ExecuteContext(cli.Interruptible()); err != nil && !errors.Is(err, context.Canceled) {
		fmt.Fprintln(os.Stderr, "worker:", err)
		os.Exit(code)
	}
}
