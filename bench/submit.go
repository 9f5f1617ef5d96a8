package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"time"

	"example.com/reqfuse/pkg/jobs"
)

// A timing is what one command or request took.
type timing struct{ wallMS, cpuMS, peakMiB float64 }

// submit runs the command to its end, and fails unless it exits 0. It returns all that it printed.
func (t *trial) submit(args ...string) (timing, string, error) {
	cmd := t.command(t.submitBin, args...)
	out, err := os.Create(t.path("submit.out"))
	if err != nil {
		return timing{}, "", err
	}
	defer out.Close()
	cmd.Stdout, cmd.Stderr = out, out
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return timing{}, "", err
	}
	highest := watchPeak(&process{cmd: cmd})
	err = cmd.Wait()
	took := timing{milliseconds(time.Since(start)), milliseconds(cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()), highest()}
	printed, readErr := os.ReadFile(out.Name())
	if err != nil {
		return took, "", fmt.Errorf("%s: %w\n%s", cmd, err, tail(printed))
	}
	return took, string(printed), readErr
}

// watchPeak samples a short-lived process until the returned function is called.
// The kernel's own figure at exit would be no less than this parent's size.
func watchPeak(p *process) func() float64 {
	result := make(chan float64)
	go func() {
		ticker := time.NewTicker(tick)
		defer ticker.Stop()
		for highest := math.NaN(); ; {
			select {
			case <-ticker.C:
				if now := peak(p); now > 0 {
					highest = now
				}
			case result <- highest:
				return
			}
		}
	}()
	return func() float64 { return <-result }
}

func enqueue(ctx context.Context, b *bench) {
	n := b.size(100_000)
	fmt.Printf("A CSV file of %s rows, from start to exit, with no worker running.\n\n", count(n))
	results := &table{labels: []string{"Durability"}, figures: []string{"Jobs/s", "submit CPU, µs/job", "Broker CPU, µs/job", "submit peak, MiB"}}
	for _, c := range slices.Repeat([]contender{ours(syncDefault), ours(syncAlways)}, b.repeats(usualRuns)) {
		b.try(ctx, "submit --detach", func(t *trial) error {
			f, err := t.open(c, fast)
			if err != nil {
				return err
			}
			broker := f.broker()
			file, err := t.save(csvInput, n)
			if err != nil {
				return err
			}
			before := cpu(broker.server)
			took, _, err := t.submit("--server", broker.url, "--detach", file)
			if err != nil {
				return err
			}
			brokerMS := milliseconds(cpu(broker.server) - before)
			if queue, err := broker.state(jobs.JobStream); err != nil {
				return err
			} else if queue.Msgs != uint64(n) {
				return fmt.Errorf("%d of %d jobs are queued", queue.Msgs, n)
			}
			thousands := float64(n) / 1000
			results.row(c.durability).add(float64(n)/took.wallMS*1000, took.cpuMS/thousands, brokerMS/thousands, took.peakMiB)
			return nil
		})
	}
	results.print()
}

func local(ctx context.Context, b *bench) {
	fmt.Print("One requirement, answered by the offline rules.\n\n")
	results := &table{labels: []string{"Store"}, figures: []string{"Wall, ms", "CPU, ms", "Peak, MiB"}}
	for range b.repeats(10) {
		b.try(ctx, "submit --local --text", func(t *trial) error {
			for i, store := range []string{"new", "used before"} {
				took, _, err := t.submit("--local", "--text", text(2+3*i)) // exit 0 means that it has an analysis
				if err != nil {
					return err
				}
				results.row(store).add(took.wallMS, took.cpuMS, took.peakMiB)
			}
			return nil
		})
	}
	results.print()
}
