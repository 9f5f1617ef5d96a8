package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/internal/drill"
)

func drillCommand(path *string) *cobra.Command {
	var plan drill.Plan
	var stay bool
	cmd := &cobra.Command{
		Use:   "drill",
		Short: "Rehearse an outage with your policies, calling no real model",
		Long: `Rehearse an outage against a simulated provider, in real time, with the policies
in the config. It runs a NATS server of its own in a temporary folder, reads no
key, and contacts no model, gauge or server that the config names. With no
config it uses short demonstration policies.`,
		Example: `  worker drill
  worker drill --config my.yaml --model gpt --outage 3m
  worker drill --stay    # keep the dashboard up afterwards`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cfg, err := config.LoadWithoutKeys(*path)
			if err != nil {
				return err
			}
			if err := plan.Complete(cfg); err != nil {
				return err
			}
			ctx, out := cmd.Context(), cmd.OutOrStdout()
			d, err := drill.Start(ctx, cfg, plan, out)
			if err != nil {
				return failure{err}
			}
			defer d.Stop()
			if err := d.Run(ctx); err != nil {
				return failure{err}
			}
			if stay {
				fmt.Fprintln(out, "\nThe dashboard stays up until Ctrl-C.")
				<-ctx.Done()
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&plan.Model, "model", "", "the `alias` to take down (default: \"default\", or the first)")
	cmd.Flags().DurationVar(&plan.Outage, "outage", 0, "how long it stays down (default: until the breaker has opened and one probe has failed)")
	cmd.Flags().IntVar(&plan.Rate, "rate", 20, "jobs queued each second; an ask is sent each second too")
	cmd.Flags().BoolVar(&stay, "stay", false, "keep the dashboard up after the report")
	return cmd
}
