package worker

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/rs/zerolog"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"

	"example.com/reqfuse/internal/cli"
)

// startTraces exports spans to an OTLP/HTTP endpoint. With none, the tracer is nil.
func startTraces(ctx context.Context, endpoint string, log zerolog.Logger) (_ trace.Tracer, flush func(), _ error) {
	if endpoint == "" {
		return nil, nil, nil
	}
	const path = "/v1/traces"
	target, err := url.JoinPath(strings.TrimSuffix(endpoint, path), path)
	if err != nil {
		return nil, nil, fmt.Errorf("traces: %w", err)
	}
	exporter, err := otlptracehttp.New(ctx, otlptracehttp.WithEndpointURL(target))
	if err != nil {
		return nil, nil, fmt.Errorf("traces: %w", err)
	}
	rarely := log.Sample(&zerolog.BurstSampler{Burst: 1, Period: time.Minute})
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { rarely.Warn().Err(err).Msg("cannot export traces") }))
	provider := sdk.NewTracerProvider(sdk.WithBatcher(exporter), sdk.WithResource(resource.NewSchemaless(
		attribute.String("service.name", "reqfuse"), attribute.String("service.version", cli.Version()))))
	return provider.Tracer("example.com/reqfuse"), func() {
		ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
		defer cancel()
		if err := provider.Shutdown(ctx); err != nil {
			otel.Handle(err)
		}
	}, nil
}
