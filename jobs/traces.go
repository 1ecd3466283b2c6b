package jobs

import (
	"context"
	"errors"

	"github.com/riverqueue/river/rivertype"
	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
	"go.opentelemetry.io/otel/attribute"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"go.opentelemetry.io/otel/trace"

	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/internal/telemetry"
)

// passTraceOn is middleware that stores the current span with each job that it causes.
func passTraceOn(ctx context.Context, jobs []*rivertype.JobInsertParams, insert func(context.Context) ([]*rivertype.JobInsertResult, error)) (_ []*rivertype.JobInsertResult, err error) {
	if parent := telemetry.Parent(ctx); parent != "" {
		for _, job := range jobs {
			if job.Metadata, err = sjson.SetBytes(job.Metadata, telemetry.ParentKey, parent); err != nil {
				return nil, err
			}
		}
	}
	return insert(ctx)
}

// traceJob is middleware that goes on with that trace. A turn has none: it may go to any run, which has its own.
func traceJob(ctx context.Context, job *rivertype.JobRow, work func(context.Context) error) error {
	if job.Queue == store.RunQueue {
		return work(ctx)
	}
	ctx = telemetry.Within(ctx, gjson.GetBytes(job.Metadata, telemetry.ParentKey).String())
	ctx, span := telemetry.Start(ctx, "process "+job.Kind, trace.SpanKindConsumer,
		semconv.MessagingSystemKey.String("river"), semconv.MessagingOperationName("process"), semconv.MessagingOperationTypeProcess,
		semconv.MessagingDestinationName(job.Queue), attribute.Int("draftproof.job.attempt", job.Attempt))
	err := work(ctx)
	if _, waits := errors.AsType[*rivertype.JobSnoozeError](err); waits {
		span.End()
	} else {
		telemetry.End(span, err)
	}
	return err
}

// traceRun begins the span of one worker's hold on a run, in the trace of the delivery that asked for it.
func traceRun(ctx context.Context, run store.Run) (context.Context, trace.Span) {
	return telemetry.Start(telemetry.Within(ctx, run.TraceParent), "run", trace.SpanKindConsumer,
		attribute.Int64("draftproof.run.id", run.ID), attribute.String("draftproof.run.kind", string(run.Kind)), attribute.Int64("draftproof.run.epoch", run.Epoch),
		attribute.String("draftproof.repository", run.Repository), attribute.Int("draftproof.issue", run.Issue))
}

// traceEnding notes how the run ended, on the span that ctx is in.
func traceEnding(ctx context.Context, run store.Run) {
	span := trace.SpanFromContext(ctx)
	span.SetAttributes(attribute.String("draftproof.run.state", string(run.State)), attribute.String("draftproof.run.verdict", run.Verdict))
	if run.State == store.Halted || run.State == store.Errored {
		telemetry.Fail(span, string(run.State))
	}
}
