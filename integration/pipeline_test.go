package integration

import (
	"fmt"
	"strings"
	"testing"

	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/jobs"
)

// steps is a worker whose pipeline "full" has a model for each step.
type steps struct {
	*fleetClient
	worker                   *workerProcess
	classify, extract, draft *simModel
}

func startSteps(t *testing.T, modelSettings, pipelineSettings string) steps {
	t.Helper()
	s := steps{classify: startModel(t, sim.Healthy(0)), extract: startModel(t, sim.Healthy(0)), draft: startModel(t, sim.Healthy(0))}
	server := startServer(t)
	s.worker = startWorker(t, server.url, fmt.Sprintf("models: {c: %s, e: %s, d: %s}\npipelines: {full: {classify: c, extract: e, draft: d, %s}}",
		s.classify.entry(modelSettings), s.extract.entry(modelSettings), s.draft.entry(modelSettings), pipelineSettings))
	s.fleetClient = connect(t, server.url)
	return s
}

func (s steps) expectPaid(classify, extract, draft int) {
	s.t.Helper()
	if got, want := [3]int{s.classify.paidCalls(), s.extract.paidCalls(), s.draft.paidCalls()}, [3]int{classify, extract, draft}; got != want {
		s.t.Errorf("the steps made %v calls, want %v", got, want)
	}
}

// tiersOf lists each step's tier, in order.
func tiersOf(r *jobs.Result) string {
	var tiers []string
	for _, step := range r.Steps {
		tiers = append(tiers, string(step.Tier))
	}
	return strings.Join(tiers, " ")
}

func expectTiers(t *testing.T, results map[string]*jobs.Result, label, tiers string) {
	t.Helper()
	for _, r := range results {
		if expectLabel(t, r, label); tiersOf(r) != tiers || r.Analysis.Outline == "" {
			t.Fatalf("the steps are %+v and the outline %q, want %s", r.Steps, r.Analysis.Outline, tiers)
		}
	}
}

func TestPipelineRedoesOnlyWhatItMust(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		out, tiers               string
		classify, extract, draft int
	}{
		{"d", "model model template", 10, 10, 10},
		{"e", "model template model", 10, 10, 20},
		{"c", "template model model", 10, 10, 20},
	} {
		t.Run(tc.out, func(t *testing.T) {
			t.Parallel()
			s := startSteps(t, "max_pause: 0s", "")
			s.force(tc.out, "open")
			s.worker.awaitLog("breaker open")
			s.enqueue("full", numbered("b", 10)...)
			expectTiers(t, s.firsts("b", 10), "degraded template breaker_open provisional", tc.tiers)
			s.force(tc.out, "auto")
			finals := s.finals("b", 10)
			expectTiers(t, finals, "ok model", "model model model")
			if a := finals["0"].Analysis; a.Domain != "education" || len(a.Users) != 1 || !strings.Contains(a.Outline, "Seat alerts") {
				t.Errorf("the final analysis lacks a model's part: %+v", *a)
			}
			s.expectPaid(tc.classify, tc.extract, tc.draft)
		})
	}
}

func TestRedoKeepsAPipelinesGoodSteps(t *testing.T) {
	t.Parallel()
	s := startSteps(t, "", "")
	s.draft.Set(sim.Always(sim.Reply{Status: 400}))
	job := numbered("b", 1)[0]
	expectLabel(t, s.ask("full", job), "degraded template rejected")
	s.draft.Set(sim.Healthy(0))
	job.Redo = true
	expectLabel(t, s.ask("full", job), "ok model")
	s.expectPaid(1, 1, 2)

	job.Force, job.Seen = true, 2
	for range 2 {
		if r := s.ask("full", job); r.Revision != 3 {
			t.Errorf("a forced job that has seen revision 2 got revision %d", r.Revision)
		}
	}
	s.expectPaid(2, 2, 3)
}

func TestStoppingKeepsAPipelinesPaidSteps(t *testing.T) {
	t.Parallel()
	s := startSteps(t, "concurrency: 1, breaker: {failures: 1, open: 1h}", "")
	s.draft.Set(sim.Down())
	s.enqueue("full", numbered("b", 1)...)
	s.awaitBreaker("d", "open")
	s.awaitPause("full")
	s.worker.stop()
	s.draft.Set(sim.Healthy(0))
	s.force("d", "closed")
	s.worker.restart()
	expectTiers(t, s.finals("b", 1), "ok model", "model model model")
	s.expectPaid(1, 1, 2)
}

func TestBacklogShedsTheDraftFirst(t *testing.T) {
	t.Parallel()
	s := startSteps(t, "concurrency: 4", "shed: {backlog: 20}")
	s.worker.stop()
	s.enqueue("full", numbered("b", 100)...)
	s.worker.restart()
	shed := 0
	for _, r := range s.firsts("b", 100) {
		if r.Status != jobs.StatusOK {
			shed++
			expectTiers(t, map[string]*jobs.Result{r.ID: r}, "degraded template overloaded provisional", "model model template")
		}
	}
	if shed < 60 || shed > 90 {
		t.Errorf("%d drafts were put off, want those taken while more than 20 waited", shed)
	}
	expectTiers(t, s.finals("b", 100), "ok model", "model model model")
	s.expectPaid(100, 100, 100)
}

// flood sends n asks at once, and returns where their answers come.
func (c *fleetClient) flood(alias string, n int) *replyBox {
	c.t.Helper()
	box := c.replies()
	for i := range n {
		noError(c.t, c.nc.PublishRequest(jobs.AskPrefix+alias, box.Subject, fmt.Appendf(nil, `{"text":"Users can open page %d.","timeout":"10m"}`, i)))
	}
	return box
}

func TestAsksPastTheLimitAreOverloaded(t *testing.T) {
	t.Parallel()
	held, release := heldReply()
	model := startModel(t, sim.Always(held))
	box := connect(t, startWorker(t, "", model.config("concurrency: 2, max_asks: 3, timeout: 10m")).url).flood("default", 20)
	for range 15 {
		expectLabel(t, box.next(), "degraded template overloaded")
	}
	release()
	for range 5 {
		expectLabel(t, box.next(), "ok model")
	}
	model.expectCalls(5)
}

func TestWaitingAsksShedTheDraftFirst(t *testing.T) {
	t.Parallel()
	s := startSteps(t, "concurrency: 1, timeout: 10m", "shed: {asks: 2}, max_asks: 9")
	held, release := heldReply()
	s.classify.Set(sim.Always(held))
	box := s.flood("full", 11)
	if r := box.next(); tiersOf(r) != "template template template" || r.Reason != jobs.ReasonOverloaded {
		t.Errorf("the ask past max_asks got %+v", *r)
	}
	release()
	seen := map[string]int{}
	for range 10 {
		seen[tiersOf(box.next())]++
	}
	if shed := seen["model model template"]; shed == 0 || shed+seen["model model model"] != 10 {
		t.Errorf("the waiting asks got %v, want only drafts shed", seen)
	}
}
