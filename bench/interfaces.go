package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"example.com/reqfuse/internal/report"
)

// A lap is one interface's timing at one size.
type lap struct {
	name, size string
	timing
}

// A course times some interfaces at size n. It gives the same laps, in the same order, at any size.
type course func(t *trial, n int) ([]lap, error)

func interfaces(ctx context.Context, b *bench) {
	fmt.Print("Growth is the time at ten times the size over the time at the size given; 10 is linear. " +
		"CPU and memory are of submit, or of the worker for HTTP, at the larger size.\n\n")
	results := &table{
		labels:  []string{"Interface", "Size"},
		figures: []string{"Time, ms", "At ten times, ms", "Growth", "CPU, ms", "Peak, MiB"},
	}
	rows := b.size(2000)
	for _, c := range []struct {
		name       string
		size, runs int
		course
	}{
		{"input formats", rows, usualRuns, timeInputs},
		{"output formats", rows, usualRuns, timeOutputs},
		{"status and results", rows, usualRuns, timeBatch},
		{"POST /analyze", rows / 2, usualRuns, timeRequests},
		{"POST /analyze with a long text", 6000, usualRuns, timeLongText},
		{"the dashboard", b.size(100_000), 1, timeDashboard},
	} {
		for range b.repeats(c.runs) {
			var laps [2][]lap
			for i, n := range []int{c.size, 10 * c.size} {
				b.try(ctx, c.name+" at "+count(n), func(t *trial) error {
					all, err := c.course(t, n)
					if err == nil {
						laps[i] = all
					}
					return err
				})
			}
			for i := range min(len(laps[0]), len(laps[1])) {
				small, large := laps[0][i], laps[1][i]
				results.row(small.name, small.size).add(small.wallMS, large.wallMS, large.wallMS/small.wallMS, large.cpuMS, large.peakMiB)
			}
		}
	}
	results.print()
}

// A stopwatch gathers the laps of submit on a file of n rows. After an error it does nothing.
type stopwatch struct {
	*trial
	n    int
	laps []lap
	err  error
}

// time runs submit, which must print want.
func (s *stopwatch) time(name, want string, args ...string) {
	if s.err != nil {
		return
	}
	took, printed, err := s.submit(args...)
	if s.err = err; err == nil && !strings.Contains(printed, want) {
		s.err = fmt.Errorf("%s did not print %q:\n%s", name, want, tail([]byte(printed)))
	}
	s.laps = append(s.laps, lap{"`" + name + "`", count(s.n) + " rows", took})
}

// allAnalysed is how the closing count begins when no row is missing.
func (s *stopwatch) allAnalysed() string { return fmt.Sprintf("%d rows: %d analysed", s.n, s.n) }

// timeOutput is time for a command that is to write a file in format.
func (s *stopwatch) timeOutput(name, format string, args ...string) {
	out := s.path("out." + format)
	s.time(name+" -o x."+format, s.allAnalysed(), append(args, "-o", out)...)
	if s.err == nil {
		s.err = os.Remove(out) // fails if it was not written
	}
}

func timeInputs(t *trial, n int) ([]lap, error) {
	s := &stopwatch{trial: t, n: n}
	for _, in := range inputs {
		file, err := t.save(in, n)
		if err != nil {
			return nil, err
		}
		s.time("submit --dry-run x."+in.ext, fmt.Sprintf("%d to analyse (%d distinct)", n, n), "--local", "--dry-run", file)
	}
	return s.laps, s.err
}

// timeOutputs starts each format on an empty store, so the offline rules analyse every row each time.
func timeOutputs(t *trial, n int) ([]lap, error) {
	file, err := t.save(csvInput, n)
	s := &stopwatch{trial: t, n: n, err: err}
	for _, format := range report.Formats() {
		s.timeOutput("submit --local", format, "--local", "--data", t.path("data-"+format), file)
	}
	return s.laps, s.err
}

// timeBatch reads a finished batch, which shows each format's cost without that of the analysis.
func timeBatch(t *trial, n int) ([]lap, error) {
	f, err := t.finishedBatch(n)
	if err != nil {
		return nil, err
	}
	s, server := &stopwatch{trial: t, n: n}, "--server="+f.broker().url
	s.time("submit status", batch, server, "status")
	s.time("submit status BATCH", s.allAnalysed(), server, "status", batch)
	s.time("submit results BATCH", s.allAnalysed(), server, "results", batch)
	for _, format := range report.Formats() {
		s.timeOutput("submit results BATCH", format, server, "results", batch)
	}
	return s.laps, s.err
}
