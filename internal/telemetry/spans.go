// Package telemetry is what the service tells about itself: traces, this process's metrics, and trace ids in its log.
//
// A span holds names, ids, counts and outcomes. It never holds a prompt, a command line, output or an error's
// message, and all of its text passes the redactor on the way out.
package telemetry

import (
	"context"
	"fmt"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"go.opentelemetry.io/otel/trace"
	"go.opentelemetry.io/otel/trace/noop"
)

var tracer = otel.Tracer("github.com/draftproof/draftproof")

// Start begins a span, and a trace too if ctx is in none.
func Start(ctx context.Context, name string, kind trace.SpanKind, attributes ...attribute.KeyValue) (context.Context, trace.Span) {
	return tracer.Start(ctx, name, trace.WithSpanKind(kind), trace.WithAttributes(attributes...))
}

// Step begins a span only within a trace, so that polling and the like start none.
func Step(ctx context.Context, name string, kind trace.SpanKind, attributes ...attribute.KeyValue) (context.Context, trace.Span) {
	if !trace.SpanContextFromContext(ctx).IsValid() {
		return ctx, noop.Span{}
	}
	return Start(ctx, name, kind, attributes...)
}

// End gives only an error's type, as its message may quote the repository or the model.
func End(span trace.Span, err error) {
	if err != nil {
		Fail(span, fmt.Sprintf("%T", err))
	}
	span.End()
}

// Fail marks a span as failed, in a word of ours.
func Fail(span trace.Span, kind string) {
	span.SetStatus(codes.Error, "")
	span.SetAttributes(semconv.ErrorTypeKey.String(kind))
}

// ParentKey is W3C's name for what [Parent] returns.
const ParentKey = "traceparent"

// Parent is the current span in a form to store with work for later. It is empty outside a trace.
func Parent(ctx context.Context) string {
	carrier := propagation.MapCarrier{}
	propagation.TraceContext{}.Inject(ctx, carrier)
	return carrier[ParentKey]
}

// Within leaves ctx's trace, and joins that of a stored parent if there is one.
func Within(ctx context.Context, parent string) context.Context {
	return propagation.TraceContext{}.Extract(trace.ContextWithSpan(ctx, noop.Span{}), propagation.MapCarrier{ParentKey: parent})
}
