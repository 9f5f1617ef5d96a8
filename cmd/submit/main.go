// Command submit sends requirements to be analysed, and manages their batches.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"example.com/reqfuse/internal/batch"
	"example.com/reqfuse/internal/cli"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

// The exit codes, beside 0.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// The errors that the screen has already told of.
var (
	errRowsFailed = errors.New("some rows failed")
	errResumable  = errors.New("interrupted in the middle of a batch")
)

// usageError is a mistake in the command line or the input.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

func usagef(format string, args ...any) error { return usage(fmt.Errorf(format, args...)) }

// app is one run of the command.
type app struct {
	flags
	cmd    *cobra.Command // nil until the command line has been understood
	screen *screen
}

func main() {
	cli.PaceCollector()
	os.Exit(run(cli.Interruptible(), os.Args[1:]))
}

func run(ctx context.Context, args []string) int {
	a := &app{screen: newScreen(os.Stderr)}
	root := a.rootCommand()
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	_, mistake := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errRowsFailed):
		return exitFailed
	case ctx.Err() != nil:
		if !errors.Is(err, errResumable) {
			a.screen.warn("Interrupted, with no job sent. Run the same command to start again.")
		}
		return exitInterrupted
	case a.cmd == nil:
		a.screen.warn("submit: %v\nSee `%s --help`.", err, cmd.CommandPath())
		return exitUsage
	}
	a.screen.warn("submit: %v", err)
	if mistake || errors.Is(err, batch.ErrNotFound) || errors.Is(err, jobs.ErrUnknownModel) || errors.Is(err, resilience.ErrNoBreaker) {
		return exitUsage
	}
	return exitFailed
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "submit [flags] (FILE | - | --text TEXT)",
		Short: "Analyse software requirements",
		Long: `Analyse software requirements, in Chinese or English.

FILE is a backlog or a specification: csv, tsv, xlsx, json, jsonl, md, docx or
txt. "-" is standard input. Write ./status for a file named like a command.
Running a file again pays only for the rows that no model has answered.

Exit codes: 0 every row has an analysis; 1 some failed, or the server did;
2 bad usage or input; 130 interrupted.`,
		Example: `  # No server and no model: the offline rules answer
  submit --local --text "我要做一个支持多人协作的在线文档工具"
  submit --local backlog.xlsx -o report.html

  # A real model, with no config file
  submit --local --url http://127.0.0.1:11434/v1 --provider-model qwen3 backlog.csv

  # Through running workers, now or later
  submit --server nats://127.0.0.1:4222 backlog.csv -o annotated.xlsx
  submit --detach backlog.csv
  submit results backlog -o report.html`,
		Version: cli.Version(), Args: cobra.ArbitraryArgs, SilenceUsage: true, SilenceErrors: true,
		SuggestionsMinimumDistance: 2,
		PersistentPreRun: func(cmd *cobra.Command, _ []string) {
			a.cmd, a.screen.quiet = cmd, a.quiet
		},
		RunE: func(cmd *cobra.Command, args []string) error { return a.submit(cmd.Context(), args) },
	}
	a.addServerFlags(root)
	a.addInputFlags(root)
	a.addJobFlags(root)
	a.addOutputFlag(root)
	a.addWaitFlags(root)
	a.addModelFlags(root)
	root.AddCommand(a.statusCommand(), a.resultsCommand(), a.retryCommand(), a.cancelCommand(), a.breakerCommand(), a.scoreCommand())
	return root
}
