package pool

import (
	"context"
	"errors"
	"strings"

	"github.com/nats-io/nats.go"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
	"go.opentelemetry.io/otel/trace/noop"

	"example.com/reqfuse/pkg/analysis"
	"example.com/reqfuse/pkg/fallback"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

var untraced trace.Span = noop.Span{}

// startJob continues the publisher's trace. NATS headers keep their case, and clients differ in it.
func (p *Pool) startJob(ctx context.Context, t *task) (context.Context, trace.Span) {
	if p.Tracer == nil {
		return ctx, untraced
	}
	carrier := propagation.MapCarrier{}
	for name := range t.header {
		carrier[strings.ToLower(name)] = t.header.Get(name)
	}
	return p.Tracer.Start(propagation.TraceContext{}.Extract(ctx, carrier), "job", trace.WithSpanKind(trace.SpanKindConsumer),
		trace.WithAttributes(
			attribute.String("reqfuse.model", t.route.alias), attribute.String("reqfuse.lane", string(t.lane)),
			attribute.String("reqfuse.batch", t.job.Batch), attribute.String("reqfuse.id", t.job.ID)))
}

func (p *Pool) startSpan(ctx context.Context, name string) (context.Context, trace.Span) {
	if p.Tracer == nil {
		return ctx, untraced
	}
	return p.Tracer.Start(ctx, name)
}

// carryTrace lets an upgrade continue its job's trace.
func carryTrace(ctx context.Context, header nats.Header) {
	carrier := propagation.MapCarrier{}
	propagation.TraceContext{}.Inject(ctx, carrier)
	for name, value := range carrier {
		header.Set(name, value)
	}
}

func describeJob(span trace.Span, r *jobs.Result) {
	if !span.IsRecording() {
		return
	}
	span.SetAttributes(attribute.String("reqfuse.status", string(r.Status)), attribute.String("reqfuse.tier", string(r.Tier)),
		attribute.String("reqfuse.reason", string(r.Reason)), attribute.Int("reqfuse.revision", r.Revision))
	if r.Status == jobs.StatusFailed {
		span.SetStatus(codes.Error, string(r.Reason))
	}
}

func endAttempt(span trace.Span, m *model, step analysis.Step, tokens resilience.Tokens, err error) {
	if !span.IsRecording() {
		return
	}
	class := resilience.OK
	if err != nil {
		class = resilience.Transient
		if failure, ok := errors.AsType[*resilience.Failure](err); ok {
			class = failure.Class
		}
		span.SetStatus(codes.Error, err.Error())
	}
	span.SetAttributes(attribute.String("reqfuse.model", m.alias), attribute.String("reqfuse.step", string(step)),
		attribute.String("reqfuse.class", string(class)), attribute.String("gen_ai.request.model", m.cfg.Provider.Model),
		attribute.Int("gen_ai.usage.input_tokens", tokens.Input), attribute.Int("gen_ai.usage.output_tokens", tokens.Output))
	span.End()
}

// traceTier gives each fallback tier that is tried a span.
func (p *Pool) traceTier(ctx context.Context, tier fallback.Tier) (context.Context, func(answered bool)) {
	ctx, span := p.startSpan(ctx, "tier "+string(tier))
	return ctx, func(answered bool) {
		span.SetAttributes(attribute.Bool("reqfuse.answered", answered))
		span.End()
	}
}
