package integration

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"

	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/jobs"
)

func TestBadJobsHarmNothing(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Healthy(0))
	c := connect(t, startWorker(t, "", model.config("")).url)
	withReply := func(subject string) string { return `{"text":"x","reply":"` + subject + `"}` }
	bad := []struct {
		body, cause string
		header      nats.Header
	}{
		{"", "empty", nil},
		{`{"text":" "}`, "empty", nil},
		{strings.Repeat("a", 64<<10+1), "64 KiB", nil},
		{strings.Repeat("a", 900<<10), "64 KiB", nil},
		{`{"text":"x","meta":"` + strings.Repeat("m", 8<<10) + `"}`, "8 KiB", nil},
		{`{"text":"x","meta":` + strings.Repeat("[", 100_000) + strings.Repeat("]", 100_000) + "}", "nested", nil},
		{"caf\xe9", "UTF-8", nil},
		{`{"text":"x"`, "JSON", nil},
		{`{"text":7}`, "string", nil},
		{`{"text":"x","colour":"red"}`, "colour", nil},
		{`{"text":"x","id":"*"}`, "id", nil},
		{`{"text":"x","id":"a.>"}`, "id", nil},
		{`{"text":"x","batch":">"}`, "batch", nil},
		{withReply("_INBOX." + strings.Repeat("a", 5000)), "256", nil},
		{withReply("_INBOX.*"), "literal", nil},
		{withReply("elsewhere.x"), "must start with", nil},
		{withReply("$KV.reqfuse_breakers.default"), "reserved", nil},
		{withReply("reqfuse.jobs.default"), "reserved", nil},
		{withReply("reqfuse.ask.default"), "reserved", nil},
		{"x", "reserved", nats.Header{"Reply-To": {"reqfuse.results.good.0"}}},
		{"", "Status", nats.Header{"Status": {"404"}}},
		{"x", "Status", nats.Header{"Status": {"408"}}},
	}
	good := numbered("good", len(bad))
	for i, job := range bad {
		_, err := c.js.PublishMsg(patient(t), &nats.Msg{Subject: "reqfuse.jobs.default", Header: job.header, Data: []byte(job.body)})
		noError(t, err)
		c.enqueue("", good[i])
		c.awaitIdle("default")
		stored, err := c.Results(patient(t), "default")
		if noError(t, err); len(stored) != i+1 {
			t.Fatalf("%.60q: %d refusals are stored, want %d", job.body, len(stored), i+1)
		}
		reply, err := c.nc.RequestMsg(&nats.Msg{Subject: "reqfuse.ask.default", Header: job.header, Data: []byte(job.body)}, patience)
		noError(t, err)
		var asked jobs.Result
		noError(t, json.Unmarshal(reply.Data, &asked))
		for _, r := range []*jobs.Result{&stored[i].Result, &asked} {
			if expectLabel(t, r, "failed none bad_job"); !strings.Contains(r.Message, job.cause) {
				t.Errorf("%.60q: the message %q does not name %q", job.body, r.Message, job.cause)
			}
		}
		c.forget("default", asked.ID)
	}
	expectAll(t, c.firsts("good", len(good)), "ok model")
	model.expectCalls(len(good))
	if s := c.awaitBreaker("default", "closed"); s.Opens != 0 {
		t.Errorf("the breaker opened: %+v", s)
	}
}

func TestBadJobNeverReplacesAResult(t *testing.T) {
	t.Parallel()
	c := connect(t, startWorker(t, "", startModel(t, sim.Healthy(0)).config("")).url)
	box := c.replies()
	send := func(extra, want string, revision int) {
		t.Helper()
		_, err := c.js.Publish(patient(t), "reqfuse.jobs.default", fmt.Appendf(nil, `{"id":"a","batch":"b","reply":%q,"text":"Users can log in."%s}`, box.Subject, extra))
		noError(t, err)
		r := box.next()
		if expectLabel(t, r, want); r.ID != "a" || r.Revision != revision {
			t.Fatalf("got revision %d of %s, want %d of a", r.Revision, r.ID, revision)
		}
	}
	send(`,"colour":1`, "failed none bad_job", 1)
	send("", "ok model", 2)
	send(`,"colour":1`, "failed none bad_job", 0)
	results, err := c.Results(patient(t), "b")
	if noError(t, err); len(results) != 2 {
		t.Fatalf("%d results are stored, want the answer and a refusal under a generated id", len(results))
	}
	expectLabel(t, &results[0].Result, "ok model")
	expectLabel(t, &results[1].Result, "failed none bad_job")
}

func TestLargestJobIsAnswered(t *testing.T) {
	t.Parallel()
	c := connect(t, startWorker(t, "", startModel(t, sim.Always(sim.Reply{Status: 400})).config("")).url)
	c.enqueue("", jobs.Job{Batch: "b", Text: "I want an app" + strings.Repeat("\x01", jobs.MaxTextBytes-13), Meta: []byte(`"` + strings.Repeat("m", jobs.MaxMetaBytes-2) + `"`)})
	expectAll(t, c.firsts("b", 1), "degraded template rejected")
}

func TestResultTooLargeForTheServerFails(t *testing.T) {
	t.Parallel()
	server := startServer(t, "-c", tempFile(t, "nats.conf", "max_payload: 16384"))
	startWorker(t, server.url, startModel(t, sim.Always(sim.Reply{Status: 400})).config(""))
	c := connect(t, server.url)
	c.enqueue("", jobs.Job{Batch: "b", Text: strings.Repeat("Users can log in. ", 890)})
	expectAll(t, c.firsts("b", 1), "failed none too_long")
	c.awaitIdle("default")
}
