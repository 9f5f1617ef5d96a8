package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"example.com/reqfuse/internal/batch"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

// takes checks the number of arguments, and names them when it is wrong.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("write: submit %s", cmd.Use)
		}
		return nil
	}
}

func (a *app) resultsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "results BATCH", Short: "Show or write the results that a batch has so far",
		Example: "  submit results backlog\n  submit results backlog --local -o report.html -o annotated.xlsx",
		Args:    takes(1, 1), ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := a.checkOutputs(""); err != nil {
				return err
			}
			return a.reading(cmd.Context(), func(s *session) error {
				r, err := s.Report(cmd.Context(), args[0])
				if err != nil {
					return a.notFound(err)
				}
				if err := a.spareInput(cmd.Context(), s, args[0]); err != nil {
					return err
				}
				return a.conclude(r)
			})
		},
	}
	a.addOutputFlag(cmd)
	return cmd
}

func (a *app) notFound(err error) error {
	if errors.Is(err, batch.ErrNotFound) {
		return fmt.Errorf("%w\nTo list the batches: %s", err, a.about("status"))
	}
	return err
}

func (a *app) retryCommand() *cobra.Command {
	var degraded bool
	cmd := &cobra.Command{
		Use: "retry BATCH", Short: "Run a batch's failed and unanswered rows again",
		Example: "  submit retry backlog\n  submit retry backlog --degraded -o report.html\n  submit retry backlog --local --config models.yaml",
		Args:    takes(1, 1), ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, name := cmd.Context(), args[0]
			cfg, err := a.loadConfig(true)
			if err = errors.Join(err, a.checkOutputs("")); err != nil {
				return err
			}
			r, err := a.execute(ctx, cfg, func(s *session) (*batch.Run, error) {
				if err := a.spareInput(ctx, s, name); err != nil {
					return nil, err
				}
				return s.PlanRetry(ctx, name, degraded, a.runOptions())
			})
			if r == nil {
				return a.notFound(err)
			}
			if t := r.Tally(); !degraded && t.Analysed > t.ByTier[jobs.TierModel] {
				defer a.screen.note("Rows that a fallback answered are retried only with --degraded.")
			}
			return a.conclude(r)
		},
	}
	cmd.Flags().BoolVar(&degraded, "degraded", false, "also the rows that a fallback answered")
	a.addOutputFlag(cmd)
	a.addWaitFlags(cmd)
	a.addModelFlags(cmd)
	cmd.Flags().StringVarP(&a.model, "model", "m", a.model, "with --url: the `alias` that the batch was sent to")
	return cmd
}

func (a *app) cancelCommand() *cobra.Command {
	return &cobra.Command{
		Use: "cancel BATCH", Short: "End a batch's unanswered rows, with no more model calls",
		Example: "  submit cancel backlog", Args: takes(1, 1), ValidArgsFunction: cobra.NoFileCompletions,
		Annotations: map[string]string{needsServer: "a local queue ends with its command, so stop that with Ctrl-C"},
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, name := cmd.Context(), args[0]
			return a.reading(ctx, func(s *session) error {
				info, err := s.Info(ctx, name)
				if err != nil {
					return a.notFound(err)
				}
				if err := s.client.Cancel(ctx, name); err != nil {
					return err
				}
				if info == nil {
					_, err = s.Report(ctx, name)
				}
				// A plain client's batch leaves no trace until its first result.
				if errors.Is(err, batch.ErrNotFound) {
					a.screen.warn("Any jobs queued as %s are cancelled, but no file or result has that name. To list the batches: %s", name, a.about("status"))
					return nil
				}
				a.screen.note("Cancelled %s. Calls in flight finish; its other unanswered rows end as cancelled.\nTo take it up again: %s", name, a.about("retry", name))
				return nil
			})
		},
	}
}

func (a *app) breakerCommand() *cobra.Command {
	verbs := []string{"open", "close", "auto"}
	states := []resilience.State{resilience.Open, resilience.Closed, resilience.Auto}
	return &cobra.Command{
		Use: "breaker open|close|auto MODEL", Short: "Hold a model's breaker open or closed, or release it",
		Example: "  submit breaker open default   # stop calling the model\n  submit breaker auto default   # let failures decide again",
		Args:    takes(2, 2), Annotations: map[string]string{needsServer: "a local breaker ends with its command"},
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return verbs, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, verb, model := cmd.Context(), slices.Index(verbs, args[0]), args[1]
			if verb < 0 {
				return usagef("write open, close or auto, not %q", args[0])
			}
			return a.reading(ctx, func(s *session) error {
				if err := s.client.CheckModel(ctx, model); err != nil {
					return err
				}
				status, err := resilience.Force(ctx, s.fleet(), model, states[verb])
				switch {
				case err != nil:
				case status.Forced:
					fmt.Printf("The breaker of %s is held %s. To release it: %s\n", model, status.State, harmless(a.about("breaker", "auto", model)))
				default:
					fmt.Printf("The breaker of %s is %s, and follows its policy.\n", model, status.State)
				}
				return err
			})
		},
	}
}
