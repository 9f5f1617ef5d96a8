// Command bench measures the real reqfuse binaries and their peers against a
// simulated provider, and prints the figures as Markdown. README.md has the method.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

// The contenders, as -peers names them.
const (
	peerOurs    = "reqfuse"
	peerPlain   = "plain"
	peerRiver   = "river"
	peerLiteLLM = "litellm"
)

const (
	usualRuns = 3
	// fewestJobs leaves every scenario something to divide.
	fewestJobs = 100
)

type scenario struct {
	name, title string
	needsSubmit bool
	run         func(context.Context, *bench)
}

var scenarios = []scenario{
	{"drain", "Draining a backlog", false, drainDefault},
	{"sync", "Draining with a sync on every write", false, drainSynced},
	{"inflight", "Slow calls in flight", false, inFlight},
	{"ask", "Added latency of an ask", false, askLatency},
	{"outage", "An outage", false, outage},
	{"capacity", "A hidden capacity limit", false, capacity},
	{"scale", "Ten times the backlog", false, scale},
	{"enqueue", "Enqueueing with submit --detach", true, enqueue},
	{"local", "submit --local --text, from start to exit", true, local},
	{"interfaces", "Every other interface, at two sizes", true, interfaces},
}

// bench is one invocation: its flags and its folders.
type bench struct {
	only, peers           []string
	runs, jobs            int
	outage, riverCooldown time.Duration
	workerBin, submitBin  string
	install               bool

	home   string // this module's folder
	dir    string // temporary
	failed atomic.Bool
}

func main() {
	b, err := parseFlags()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
	debug.SetGCPercent(400) // the provider runs here, on the same cores as what is measured
	// A closed standard output must not end the process before it has cleaned up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	if err := b.run(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func parseFlags() (*bench, error) {
	b := &bench{peers: []string{peerPlain, peerRiver, peerLiteLLM}}
	for _, s := range scenarios {
		b.only = append(b.only, s.name)
	}
	listFlag(&b.only, "only", "scenarios to run")
	listFlag(&b.peers, "peers", `peers to run beside reqfuse, or ""`)
	flag.IntVar(&b.runs, "runs", 0, "runs of each measurement (default 3; 10 for local; 1 for outage, scale and the dashboard)")
	flag.IntVar(&b.jobs, "jobs", 0, "jobs in each scenario, in place of its own size")
	flag.DurationVar(&b.outage, "outage", time.Minute, "length of the outage")
	flag.DurationVar(&b.riverCooldown, "river-cooldown", 5*time.Millisecond, "River's least time between fetches")
	flag.StringVar(&b.workerBin, "worker", "", "`path` of a worker binary, in place of a build of this tree")
	flag.StringVar(&b.submitBin, "submit", "", "`path` of a submit binary, likewise")
	flag.BoolVar(&b.install, "install", false, "first install LiteLLM from PyPI into .venv")
	flag.Parse()
	switch {
	case flag.NArg() > 0:
		return nil, fmt.Errorf("unexpected argument %q; choose scenarios with -only", flag.Arg(0))
	case b.runs < 0 || b.outage <= 0:
		return nil, errors.New("-runs and -outage must be positive")
	case b.jobs != 0 && b.jobs < fewestJobs:
		return nil, fmt.Errorf("-jobs must be at least %d", fewestJobs)
	}
	return b, nil
}

// listFlag lets a flag narrow a list to some of its members.
func listFlag(list *[]string, name, usage string) {
	known := *list
	flag.Func(name, usage+", with commas between (default "+strings.Join(known, ",")+")", func(value string) error {
		*list = strings.Fields(strings.ReplaceAll(value, ",", " "))
		for _, member := range *list {
			if !slices.Contains(known, member) {
				return fmt.Errorf("%q is not one of %s", member, strings.Join(known, ", "))
			}
		}
		return nil
	})
}

func (b *bench) run(ctx context.Context) (err error) {
	if b.dir, err = tempDir("", "reqfuse-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	chosen := slices.DeleteFunc(slices.Clone(scenarios), func(s scenario) bool { return !slices.Contains(b.only, s.name) })
	if err := b.prepare(ctx, chosen); err != nil {
		return err
	}
	for _, s := range chosen {
		fmt.Printf("## %s (`%s`)\n\n", s.title, s.name)
		if s.run(ctx, b); ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	if b.failed.Load() {
		return errors.New("some runs failed, and are left out of the figures")
	}
	return nil
}

// size is a scenario's own number of jobs, unless -jobs gives another.
func (b *bench) size(own int) int { return cmp.Or(b.jobs, own) }

// repeats is a scenario's own number of runs, unless -runs gives another.
func (b *bench) repeats(own int) int { return cmp.Or(b.runs, own) }

// chosen leaves out the peers that are not wanted or not installed.
func (b *bench) chosen(all ...contender) []contender {
	return slices.DeleteFunc(slices.Clone(all), func(c contender) bool { return c.peer != peerOurs && !slices.Contains(b.peers, c.peer) })
}
