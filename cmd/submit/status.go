package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"example.com/reqfuse/internal/batch"
	"example.com/reqfuse/internal/report"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

// status is what `submit status` shows, as text or as JSON.
type status interface{ write(io.Writer) }

func (a *app) statusCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "status [BATCH]", Short: "Show the breakers, queues and batches, or one batch's progress",
		Example: "  submit status\n  submit status backlog --json\n  submit status --local",
		Args:    takes(0, 1), ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.reading(cmd.Context(), func(s *session) (err error) {
				var shown status
				if len(args) == 0 {
					shown, err = a.fleetStatus(cmd.Context(), s)
				} else {
					shown, err = a.batchStatus(cmd.Context(), s, args[0])
				}
				if err != nil {
					return a.notFound(err)
				}
				if asJSON {
					enc := json.NewEncoder(os.Stdout)
					enc.SetIndent("", "  ")
					return enc.Encode(shown)
				}
				table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
				shown.write(table)
				return table.Flush()
			})
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

type modelStatus struct {
	jobs.Queue
	// Breaker is nil for a pipeline, and for a worker with no model.
	Breaker *resilience.Status `json:"breaker"`
}

type fleetStatus struct {
	NoWorkers bool          `json:"no_workers"`
	Models    []modelStatus `json:"models"`
	Batches   []batch.Info  `json:"batches"`
}

// models is empty with --local, whose queues and breakers are gone.
func (a *app) models(ctx context.Context, s *session) ([]modelStatus, error) {
	queues, err := s.client.Queues(ctx)
	models := make([]modelStatus, len(queues))
	for i, q := range queues {
		models[i].Queue = q
		if breaker, err := resilience.ReadStatus(ctx, s.fleet(), q.Model); err == nil {
			models[i].Breaker = &breaker
		} else if !errors.Is(err, resilience.ErrNoBreaker) {
			return nil, err
		}
	}
	return models, err
}

func (a *app) fleetStatus(ctx context.Context, s *session) (f *fleetStatus, err error) {
	f = &fleetStatus{NoWorkers: !a.local && s.NoWorkers(ctx)}
	if f.Models, err = a.models(ctx, s); err == nil {
		f.Batches, err = s.List(ctx)
	}
	return f, err
}

const noWorkers = "No worker is running; queued jobs wait for one."

func (f *fleetStatus) write(w io.Writer) {
	if len(f.Models) > 0 {
		fmt.Fprintln(w, "MODEL\tBREAKER\tWAITING\tRUNNING\tUPGRADES\tCALLS\tOK\tFAILED\tREJECTED\tOPENS\tCOST")
		for _, m := range f.Models {
			b := cmp.Or(m.Breaker, &resilience.Status{State: "-"})
			fmt.Fprintf(w, "%s\t%s\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t%.4f\n", report.Inert(m.Model), report.Inert(string(b.State)),
				m.Waiting, m.Held, m.Upgrades, b.Total, b.Successful, b.Failed, b.Rejected, b.Opens, b.Cost)
		}
		for _, m := range f.Models {
			m.writeRemarks(w)
		}
		if f.NoWorkers {
			fmt.Fprintln(w, noWorkers)
		}
		fmt.Fprintln(w)
	}
	if len(f.Batches) == 0 {
		fmt.Fprintln(w, "No batch has been submitted.")
		return
	}
	const most = 20
	fmt.Fprintln(w, "BATCH\tMODEL\tJOBS\tSUBMITTED\tFROM")
	for _, b := range f.Batches[:min(len(f.Batches), most)] {
		fmt.Fprintf(w, "%s\t%s\t%d\t%s\t%s\n", report.Inert(b.Name), report.Inert(b.Model), b.Jobs, b.Submitted.Local().Format(time.DateTime), report.Inert(b.Source))
	}
	if more := len(f.Batches) - most; more > 0 {
		fmt.Fprintf(w, "And %d older; --json lists all.\n", more)
	}
}

// writeRemarks says what the table's columns cannot.
func (m *modelStatus) writeRemarks(w io.Writer) {
	say := func(format string, args ...any) {
		fmt.Fprintln(w, report.Inert(m.Model+": "+fmt.Sprintf(format, args...)))
	}
	b := m.Breaker
	switch {
	case len(m.Steps) > 0:
		say("a pipeline of %v.", m.Steps)
	case b == nil:
		say("no model is configured; the offline rules answer.")
	case b.State != resilience.Closed && b.Draining:
		say("out since %s (%s); jobs get fallbacks. %s", clock(b.Since), cause(b), nextStep(b))
	case b.State != resilience.Closed:
		say("out since %s (%s); the queue is paused. %s", clock(b.Since), cause(b), nextStep(b))
	case b.Forced:
		say("held closed until `submit breaker auto`.")
	case time.Until(b.HeldUntil) > 0:
		say("the provider asked for a wait until %s.", clock(b.HeldUntil))
	case b.ConsecutiveFailures > 0:
		say("%s in a row.", count(b.ConsecutiveFailures, "failure"))
	}
	if b != nil {
		for _, line := range b.Learned.Lines() {
			say("learned: %s.", line)
		}
	}
}

type batchStatus struct {
	Batch string `json:"batch"`
	// Info is nil for a batch of a plain NATS client, whose waiting jobs are unknown.
	Info *batch.Info `json:"info"`
	report.Tally
	Queue     *modelStatus `json:"queue,omitempty"`
	NoWorkers bool         `json:"no_workers"`
}

func (a *app) batchStatus(ctx context.Context, s *session, name string) (*batchStatus, error) {
	r, err := s.Report(ctx, name)
	if err != nil {
		return nil, err
	}
	b := &batchStatus{Batch: name, Tally: r.Tally(), NoWorkers: !a.local && s.NoWorkers(ctx)}
	if b.Info, err = s.Info(ctx, name); b.Info == nil {
		return b, err
	}
	models, err := a.models(ctx, s)
	for i := range models {
		if models[i].Model == b.Info.Model {
			b.Queue = &models[i]
		}
	}
	return b, err
}

func (b *batchStatus) write(w io.Writer) {
	if i := b.Info; i != nil {
		fmt.Fprintln(w, report.Inert(fmt.Sprintf("Batch %s: %s, sent to %s at %s.", b.Batch, i.Source, i.Model, i.Submitted.Local().Format(time.DateTime))))
	} else {
		fmt.Fprintf(w, "Batch %s was sent by another client, so only its jobs with a result are counted.\n", b.Batch)
	}
	fmt.Fprintln(w, b.Tally)
	if b.Waiting+b.Provisional > 0 && b.Queue != nil {
		fmt.Fprintf(w, "The queue of %s has %d waiting and %d running, of all batches.\n", b.Queue.Model, b.Queue.Waiting, b.Queue.Held)
		b.Queue.writeRemarks(w)
		if b.NoWorkers {
			fmt.Fprintln(w, noWorkers)
		}
	}
}
