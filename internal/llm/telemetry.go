package llm

import (
	"context"
	"errors"
	"net/url"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"go.opentelemetry.io/otel/trace"

	"github.com/draftproof/draftproof/internal/telemetry"
)

var requestSeconds = promauto.NewHistogramVec(prometheus.HistogramOpts{
	Name: "draftproof_model_request_seconds", Help: "How long the model took, by outcome.", Buckets: prometheus.ExponentialBuckets(0.5, 2, 11),
}, []string{"outcome"})

// Reply makes the request in a span that follows OpenTelemetry's conventions for generative AI, without its text.
func (m *model) Reply(ctx context.Context, request Request) (Message, error) {
	if err := m.endpoint.check(); err != nil {
		return Message{}, err
	}
	address, _ := url.Parse(m.endpoint.URL) // It has been checked.
	ctx, span := telemetry.Step(ctx, "chat "+m.endpoint.Model, trace.SpanKindClient,
		semconv.GenAIOperationNameChat, semconv.GenAIProviderNameKey.String(m.protocol.Name), semconv.GenAIRequestModel(m.endpoint.Model),
		semconv.GenAIRequestStream(true), semconv.ServerAddress(address.Hostname()))
	defer span.End()
	began := time.Now()
	reply, err := m.reply(ctx, request)

	usage, outcome := reply.Usage, "answered"
	span.SetAttributes(
		semconv.GenAIUsageInputTokens(int(usage.Total()-usage.Output)), semconv.GenAIUsageOutputTokens(int(usage.Output)),
		semconv.GenAIUsageCacheReadInputTokens(int(usage.CacheRead)), semconv.GenAIUsageCacheCreationInputTokens(int(usage.CacheWrite)))
	if err != nil {
		outcome = "cancelled"
		if failure, ok := errors.AsType[*Error](err); ok {
			outcome = outcomes[failure.Kind]
		}
		telemetry.Fail(span, outcome)
	}
	requestSeconds.WithLabelValues(outcome).Observe(time.Since(began).Seconds())
	return reply, err
}

var outcomes = map[ErrorKind]string{Temporary: "unavailable", Rejected: "rejected", TooLong: "too_long", Declined: "declined"}
