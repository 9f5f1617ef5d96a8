package pool

import (
	"context"
	"net/http"
	"testing"

	"github.com/rs/zerolog"
	"go.opentelemetry.io/otel/trace"
	"go.opentelemetry.io/otel/trace/noop"
	"go.uber.org/goleak"

	"example.com/reqfuse/internal/broker"
	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/jobs"
)

// The pool's behaviour is tested on real processes, in integration/. Here is
// what a test cannot cause or see from outside.
func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// brittleTracer makes the template tier panic.
type brittleTracer struct{ noop.Tracer }

func (b brittleTracer) Start(ctx context.Context, name string, options ...trace.SpanStartOption) (context.Context, trace.Span) {
	if name == "tier template" {
		panic("a fault in a tier")
	}
	return b.Tracer.Start(ctx, name, options...)
}

func TestPanicEndsOnlyItsJob(t *testing.T) {
	provider, err := sim.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer provider.Close()
	model, cfg := config.DefaultModel(), config.Default()
	model.Provider.URL, model.Provider.Model = provider.URL(), "sim"
	cfg.NATS.Data, cfg.Models = t.TempDir(), map[string]config.Model{"default": model}
	cfg.Pipelines = map[string]config.Pipeline{"steps": {Classify: "default", Extract: "default"}}
	b, err := broker.OpenPrivate(t.Context(), cfg, zerolog.Nop())
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	p, err := Start(t.Context(), b, cfg, Options{Log: zerolog.Nop(), Tracer: brittleTracer{}})
	if err != nil {
		t.Fatal(err)
	}
	defer p.Stop()

	for _, alias := range []string{"default", "steps"} {
		job := jobs.Job{ID: alias, Text: "Users can log in."}
		provider.Set(sim.Always(sim.Reply{Status: http.StatusBadRequest}))
		if _, err := b.Client.Submit(t.Context(), alias, job); err != nil {
			t.Fatal(err)
		}
		r, err := b.Client.Await(t.Context(), jobs.Default, job.ID)
		if err != nil || r.Status != jobs.StatusFailed || r.RetryAfterS == 0 {
			t.Fatalf("%s: got %+v, %v; want a failure that may be retried", alias, r, err)
		}
		provider.Set(sim.Healthy(0))
		if r, err = b.Client.Ask(t.Context(), alias, job); err != nil || r.Status != jobs.StatusOK {
			t.Errorf("%s: the next try got %+v, %v", alias, r, err)
		}
	}
}
