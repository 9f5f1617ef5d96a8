package integration

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"

	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/jobs"
)

var (
	soakJobs = flag.Int("soak.jobs", 4000, "jobs in TestSoak")
	soakSeed = flag.Uint64("soak.seed", 1, "seed of TestSoak's faults")
)

const soakConfig = `
http: 127.0.0.1:0
lease: 3s
capacity: {jobs: 20000}
`

// soak is a fleet under random faults. Its first worker is never harmed, so
// that whatever it leaks adds up.
type soak struct {
	*fleetClient
	server   *natsServer
	model    *simModel
	workers  []*workerProcess
	answered atomic.Int64 // jobs with a result
	usage    []usage
}

func TestSoak(t *testing.T) {
	t.Parallel()
	t.Logf("-soak.seed %d -soak.jobs %d", *soakSeed, *soakJobs)
	provider, err := sim.Start() // without a record of its calls
	noError(t, err)
	t.Cleanup(provider.Close)
	provider.Set(unreliable)
	s := &soak{server: startServer(t), model: &simModel{provider, t}}
	s.workers = startWorkers(t, 3, s.server.url, s.model.config(quickRetry+"timeout: 1s, max_pause: 1s, breaker: {"+quickProbes+"}")+soakConfig)
	s.fleetClient = connect(t, s.server.url)

	ctx, cancel := context.WithCancel(t.Context())
	var clients sync.WaitGroup
	defer clients.Wait()
	defer cancel()
	queued := make(chan struct{})
	clients.Go(func() { s.submit(ctx, sync.OnceFunc(func() { close(queued) })) })
	clients.Go(func() { s.follow(ctx) })
	<-queued

	faults := s.faults()
	random, rounds := rand.New(rand.NewPCG(*soakSeed, 0)), max(1, *soakJobs/10_000)*len(faults)
	for round := range rounds {
		if round%len(faults) == 0 {
			random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
		}
		s.awaitAnswers(*soakJobs * (round + 1) / (rounds + 1))
		s.measure()
		faults[round%len(faults)](s.workers[1+random.IntN(2)])
	}
	s.awaitAnswers(*soakJobs)
	s.awaitIdle("default")
	s.expectOneFinalEach()
	s.expectFlatUsage()
}

// unreliable fails about one call in thirty, in every way that it knows.
func unreliable(call sim.Call) sim.Reply {
	random := rand.New(rand.NewPCG(*soakSeed, uint64(call.Seq)))
	switch n := random.IntN(1000); {
	case n < len(sim.Faults):
		return sim.Reply{Fault: sim.Faults[n]}
	case n < 30:
		return sim.Reply{Status: []int{400, 429, 500, 502, 503}[n%5]}
	default:
		return sim.Reply{Delay: time.Duration(random.IntN(20)) * time.Millisecond}
	}
}

// faults each get a worker that they may harm.
func (s *soak) faults() []func(*workerProcess) {
	spell := func(script sim.Script, lasts time.Duration) func(*workerProcess) {
		return func(*workerProcess) {
			s.model.Set(script)
			time.Sleep(lasts)
			s.model.Set(unreliable)
		}
	}
	return []func(*workerProcess){
		(*workerProcess).restart,
		func(w *workerProcess) { w.stop(); w.restart() },
		func(w *workerProcess) {
			w.signal(syscall.SIGSTOP)
			spell(sim.Healthy(500*time.Millisecond), 3500*time.Millisecond)(w) // past the lease
			w.signal(syscall.SIGCONT)
		},
		func(*workerProcess) { s.server.restart() },
		func(w *workerProcess) { w.kill(); s.server.restart(); w.restart() },
		spell(sim.Throttled(200*time.Millisecond), 500*time.Millisecond),
		spell(sim.Down(), 500*time.Millisecond),
		func(w *workerProcess) { // long enough to drain some jobs, whose upgrades then outlive a crash
			s.model.Set(sim.Down())
			s.awaitAnswers(min(int(s.answered.Load())+200, *soakJobs))
			w.kill()
			s.model.Set(unreliable)
			w.restart()
		},
	}
}

func (s *soak) submit(ctx context.Context, started func()) {
	defer started()
	err := s.SubmitAll(ctx, "", numbered("soak", *soakJobs), jobs.SubmitOptions{Progress: func(int, bool) { started() }})
	if err != nil && ctx.Err() == nil {
		s.t.Errorf("submitting: %v", err)
	}
}

// follow counts answers as a user's program would, through every restart.
func (s *soak) follow(ctx context.Context) {
	for stored, err := range s.Follow(ctx, "soak") {
		if err != nil && ctx.Err() == nil {
			s.t.Errorf("following: %v", err)
		} else if err == nil && stored.Revision == 1 {
			s.answered.Add(1)
		}
	}
}

func (s *soak) awaitAnswers(n int) {
	s.t.Helper()
	eventually(s.t, fmt.Sprint(n, " jobs have a result"), func() bool { return s.answered.Load() >= int64(n) })
}

func (s *soak) expectOneFinalEach() {
	left, labels := s.stored("soak"), map[string]int{}
	last := map[string]jobs.Result{}
	for stored, err := range s.Follow(patient(s.t), "soak") {
		noError(s.t, err)
		if before, seen := last[stored.ID]; seen && !before.Provisional || stored.Revision != before.Revision+1 {
			s.t.Errorf("job %s: revision %d (%s) follows %d (%s)", stored.ID, stored.Revision, labelOf(&stored.Result), before.Revision, labelOf(&before))
		}
		labels[labelOf(&stored.Result)]++
		last[stored.ID] = jobs.Result{Revision: stored.Revision, Provisional: stored.Provisional, Status: stored.Status}
		if left--; left == 0 {
			break
		}
	}
	for _, job := range numbered("soak", *soakJobs) {
		if r, ok := last[job.ID]; !ok || r.Provisional {
			s.t.Errorf("job %s has no final result", job.ID)
		}
	}
	s.t.Logf("%d calls; stored: %v", s.model.Stats().Calls, labels)
}

// usage is one reading of the first worker. Its heap is the collector's goal,
// which follows live memory and not garbage.
type usage struct{ goroutines, heapMiB float64 }

func (s *soak) measure() {
	resp, err := http.Get("http://" + strings.TrimPrefix(s.workers[0].httpAddr, "http://") + "/metrics")
	noError(s.t, err)
	defer resp.Body.Close()
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(resp.Body)
	noError(s.t, err)
	gauge := func(name string) float64 { return families[name].GetMetric()[0].GetGauge().GetValue() }
	s.usage = append(s.usage, usage{gauge("go_goroutines"), gauge("go_memstats_next_gc_bytes") / (1 << 20)})
}

// expectFlatUsage compares the floor of the last third with that of the first,
// less two readings for warming up: load lifts single readings, a leak all.
func (s *soak) expectFlatUsage() {
	s.measure()
	third := len(s.usage) / 3
	for name, of := range map[string]func(usage) float64{
		"goroutines":  func(u usage) float64 { return u.goroutines },
		"MiB of heap": func(u usage) float64 { return u.heapMiB },
	} {
		order := func(a, b usage) int { return cmp.Compare(of(a), of(b)) }
		early := of(slices.SortedFunc(slices.Values(s.usage[:third]), order)[2])
		late := of(slices.MinFunc(s.usage[len(s.usage)-third:], order))
		if s.t.Logf("%s: %.0f early on, %.0f late", name, early, late); late > early*1.5+4 {
			s.t.Errorf("%s grew: %v", name, s.usage)
		}
	}
}
