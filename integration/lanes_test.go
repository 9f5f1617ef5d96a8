package integration

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/jobs"
)

func TestEachJobCostsOneCall(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Healthy(0))
	c := connect(t, startWorker(t, "", model.config("")+"  claude: "+model.entry("api: anthropic")).url)
	box, all := c.replies(), numbered("b", 250)
	for i := range all {
		all[i].Reply = box.Subject
	}
	for range 2 { // the second time, every id is a repeat
		c.enqueue("default", all[:125]...)
		c.enqueue("claude", all[125:]...)
		replied := map[string]*jobs.Result{}
		for range all {
			r := box.next()
			if replied[r.ID] = r; r.Revision != 1 || r.Attempts != 1 || r.Usage.OutputTokens != sim.DefaultUsage.Output {
				t.Fatalf("got %+v, want revision 1 from one call", *r)
			}
		}
		expectAll(t, replied, "ok model")
		c.awaitIdle("default")
		c.awaitIdle("claude")
		if extra, _, _ := box.Pending(); len(replied) != 250 || extra != 0 || c.stored("b") != 250 {
			t.Errorf("%d jobs got replies, with %d to spare, and %d results are stored; want 250 of each", len(replied), extra, c.stored("b"))
		}
		model.expectCalls(250)
	}
	messages := 0
	for _, call := range model.Calls() {
		if call.Anthropic {
			messages++
		}
	}
	if messages != 125 {
		t.Errorf("%d calls used the Messages format, want 125", messages)
	}
}

func TestPlainNATSClientsNeedNoLibrary(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Healthy(0))
	c := connect(t, startWorker(t, "", model.config("")).url)
	box := c.replies()
	_, err := c.js.PublishMsg(patient(t), &nats.Msg{
		Subject: "reqfuse.jobs.default", Header: nats.Header{"Reply-To": {box.Subject}}, Data: []byte("系统应在两秒内返回搜索结果。"),
	})
	noError(t, err)
	queued := box.next()
	if expectLabel(t, queued, "ok model"); queued.Batch != "default" || !jobs.ValidID(queued.ID) || queued.Analysis.Lang != "zh" {
		t.Errorf("got %+v, want a Chinese analysis under a generated id in the default batch", *queued)
	}

	const meta = `{"row": 12345678901234567890, "note": "private <é>"}`
	reply, err := c.nc.Request("reqfuse.ask.default", []byte(`{"prompt":"Users can log in.","temperature":0.25,"max_tokens":99,"meta":`+meta+`}`), patience)
	noError(t, err)
	var asked jobs.Result
	noError(t, json.Unmarshal(reply.Data, &asked))
	if expectLabel(t, &asked, "ok model"); string(asked.Meta) != meta || asked.Model != "default" || asked.Breaker != "closed" {
		t.Errorf("got %s", reply.Data)
	}
	call := model.callsWith("Users can log in.")[0]
	if call.Temperature == nil || *call.Temperature != 0.25 || call.MaxTokens != 99 || strings.Contains(call.Body, "private") {
		t.Errorf("the model got %s, want the job's settings and none of its meta", call.Body)
	}
}

func TestAskGoesAheadOfTheQueue(t *testing.T) {
	t.Parallel()
	held, release := heldReply()
	model := startModel(t, sim.Always(held))
	c := connect(t, startWorker(t, "", model.config("concurrency: 4")).url)
	c.enqueue("", numbered("b", 1000)...)
	model.awaitInFlight(4)
	model.Set(sim.Healthy(200 * time.Millisecond)) // the queue is 50 s long
	release()
	expectLabel(t, c.ask("", jobs.Job{Text: "An urgent requirement."}), "ok model")
	if seq := model.callsWith("urgent")[0].Seq; seq > 50 {
		t.Errorf("the ask was call %d, behind queued jobs", seq)
	}
}

func TestAskKeepsItsTimeout(t *testing.T) {
	t.Parallel()
	hung, spare := startModel(t, sim.Always(sim.Reply{Fault: sim.Silence})), startModel(t, sim.Healthy(0))
	c := connect(t, startWorker(t, "", hung.config("timeout: 10m")+
		"  covered: "+hung.entry("timeout: 10m, backups: [spare]")+"\n  spare: "+spare.entry("")).url)

	expectLabel(t, c.ask("spare", jobs.Job{Text: "A first call is the slowest."}), "ok model")
	expectQuick(t, time.Second, "an ask with a timeout of 1s", func() {
		expectLabel(t, c.ask("", jobs.Job{Text: "Users can log in.", Timeout: "1s"}), "degraded template timeout")
	})
	strict := c.ask("", jobs.Job{Text: "Users can log in.", Timeout: "1s", Fallback: new(false)})
	if expectLabel(t, strict, "failed none timeout"); strict.RetryAfterS == 0 {
		t.Error("a timeout does not say when to try again")
	}
	covered := c.ask("covered", jobs.Job{Text: "Users can log out.", Timeout: "9s"})
	if expectLabel(t, covered, "degraded backup timeout"); covered.DurationMS < 4500 {
		t.Errorf("the backup answered after %d ms, before the last third", covered.DurationMS)
	}
}

func TestAbandonedAskStillCountsForTheBreaker(t *testing.T) {
	t.Parallel()
	held, release := heldReply()
	held.Status = serverError.Status
	model := startModel(t, sim.Always(held))
	c := connect(t, startWorker(t, "", model.config(noRetry+"breaker: {failures: 1}")).url)
	expectLabel(t, c.ask("", jobs.Job{Text: "Users can log in.", Timeout: "2s"}), "degraded template timeout")
	release()
	c.awaitBreaker("default", "open")
}

func TestUnknownAliasIsRefused(t *testing.T) {
	t.Parallel()
	c := connect(t, startWorker(t, "", startModel(t, sim.Healthy(0)).config("")).url)
	job := jobs.Job{Text: "Users can log in."}
	_, submitErr := c.Submit(patient(t), "missing", job)
	_, askErr := c.Ask(patient(t), "missing", job)
	for _, err := range []error{submitErr, askErr, c.SubmitAll(patient(t), "missing", []jobs.Job{job}, jobs.SubmitOptions{})} {
		if !errors.Is(err, jobs.ErrUnknownModel) {
			t.Errorf("got %v, want ErrUnknownModel", err)
		}
	}
}

func TestIDConflictKeepsTheFirstResult(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Healthy(0))
	c := connect(t, startWorker(t, "", model.config("")+"  other: "+model.entry("")).url)
	box := c.replies()
	first := jobs.Job{ID: "a", Text: "Users can log in.", Reply: box.Subject}
	changed := first
	changed.Text = "Users can log out."
	c.enqueue("", first)
	expectLabel(t, box.next(), "ok model")
	for alias, job := range map[string]jobs.Job{"default": changed, "other": first} {
		c.enqueue(alias, job)
		job.Reply = ""
		for _, r := range []*jobs.Result{box.next(), c.ask(alias, job)} {
			if expectLabel(t, r, "failed none id_conflict"); r.Revision != 0 {
				t.Errorf("a conflict has revision %d", r.Revision)
			}
		}
	}
	if n := c.stored("default"); n != 1 {
		t.Errorf("%d results are stored, want 1", n)
	}
	model.expectCalls(1)
}

func TestWhatRunsAgain(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Healthy(0))
	c := connect(t, startWorker(t, "", model.config(noRetry+neverOpens)).url)
	box := c.replies()
	rejected := sim.Reply{Status: 400}
	for i, step := range []struct {
		job             jobs.Job
		reply           sim.Reply
		want            string
		revision, calls int
	}{
		{jobs.Job{ID: "a"}, rejected, "degraded template rejected", 1, 1},
		{jobs.Job{ID: "a"}, sim.Reply{}, "degraded template rejected", 1, 0},
		{jobs.Job{ID: "a", Redo: true}, sim.Reply{}, "ok model", 2, 1},
		{jobs.Job{ID: "a", Redo: true}, sim.Reply{}, "ok model", 2, 0},
		{jobs.Job{ID: "a", Force: true}, sim.Reply{}, "ok model", 3, 1},
		{jobs.Job{ID: "b", Fallback: new(false)}, serverError, "failed none retries_exhausted", 1, 1},
		{jobs.Job{ID: "b", Fallback: new(false)}, sim.Reply{}, "ok model", 2, 1},
		{jobs.Job{ID: "c", Fallback: new(false)}, rejected, "failed none rejected", 1, 1},
		{jobs.Job{ID: "c", Fallback: new(false)}, sim.Reply{}, "failed none rejected", 1, 0},
	} {
		before := model.Stats().Calls
		model.Set(sim.Always(step.reply))
		step.job.Text, step.job.Reply = fmt.Sprintf("Users can open page %s.", step.job.ID), box.Subject
		c.enqueue("", step.job)
		r := box.next()
		if calls := model.Stats().Calls - before; labelOf(r) != step.want || r.Revision != step.revision || calls != step.calls {
			t.Fatalf("step %d: %q, revision %d, %d calls; want %q, %d, %d", i, labelOf(r), r.Revision, calls, step.want, step.revision, step.calls)
		}
	}
}

func TestResultsOutliveTheirSubscriber(t *testing.T) {
	t.Parallel()
	held, release := heldReply()
	model := startModel(t, sim.Always(held))
	w := startWorker(t, "", model.config(""))
	gone, all := connect(t, w.url), numbered("b", 100)
	box := gone.replies()
	for i := range all {
		all[i].Reply = box.Subject
	}
	gone.enqueue("", all...)
	gone.nc.Close()
	release()
	c := connect(t, w.url)
	c.awaitIdle("default")
	results, err := c.Results(patient(t), "b")
	if noError(t, err); len(results) != len(all) {
		t.Fatalf("%d results can be read, want %d", len(results), len(all))
	}
	for _, s := range results {
		expectLabel(t, &s.Result, "ok model")
	}
}

func TestNoModelAnswersFromTemplates(t *testing.T) {
	t.Parallel()
	w := startWorker(t, "", "")
	w.awaitLog("no model is configured")
	c := connect(t, w.url)
	c.enqueue("", numbered("b", 20)...)
	expectAll(t, c.firsts("b", 20), "degraded template no_model")
	r := c.ask("", jobs.Job{Text: "用户可以通过手机号登录。"})
	if expectLabel(t, r, "degraded template no_model"); !strings.Contains(r.Message, "模型") || r.Model != "" {
		t.Errorf("got %+v, want a message in Chinese and no model", *r)
	}
}
