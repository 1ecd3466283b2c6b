package telemetry

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"

	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/internal/release"
)

// flushTime is how long a collector that is down may hold up a shutdown.
const flushTime = 3 * time.Second

// Export sends traces as the OTEL_* variables say, until stop is called. With none set, no span is made.
func Export(ctx context.Context, redactor *redact.Redactor, log *slog.Logger) (stop func(), err error) {
	// The library's complaints may quote its headers. They are no secrets of the service's: a tenant's name would halt runs.
	log = slog.New(redact.New(headerValues()...).Handler(log.Handler()))
	otel.SetLogger(logr.FromSlogHandler(log.Handler()))
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { log.Warn("cannot send traces", "error", err) }))
	exporter, err := chooseExporter(ctx)
	if exporter == nil || err != nil {
		return func() {}, err
	}
	service, err := resource.New(ctx, resource.WithAttributes(semconv.ServiceName("draftproof"), semconv.ServiceVersion(release.Version())),
		resource.WithHost(), resource.WithTelemetrySDK(), resource.WithFromEnv())
	if err != nil {
		return func() {}, fmt.Errorf("OTEL_RESOURCE_ATTRIBUTES must be a list of KEY=VALUE: %w", err)
	}
	provider := sdk.NewTracerProvider(sdk.WithResource(service), sdk.WithBatcher(redacting{exporter, redactor}))
	otel.SetTracerProvider(provider)
	return func() {
		flushing, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushTime)
		defer cancel()
		if err := provider.Shutdown(flushing); err != nil {
			otel.Handle(err)
		}
	}, nil
}

// otlpSetting prefers the variable for traces to that for all signals.
func otlpSetting(name string) string {
	return strings.TrimSpace(cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_TRACES_"+name), os.Getenv("OTEL_EXPORTER_OTLP_"+name)))
}

func chooseExporter(ctx context.Context) (sdk.SpanExporter, error) {
	named := strings.ToLower(strings.TrimSpace(os.Getenv("OTEL_TRACES_EXPORTER")))
	endpoint, protocol := otlpSetting("ENDPOINT"), strings.ToLower(otlpSetting("PROTOCOL"))
	address, err := url.Parse(cmp.Or(endpoint, "http://localhost"))
	switch {
	case strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true"), named == "none", named == "" && endpoint == "":
		return nil, nil
	case named != "" && named != "otlp":
		return nil, fmt.Errorf("OTEL_TRACES_EXPORTER is %q: it must be otlp or none", named)
	case err != nil || address.Host == "":
		return nil, errors.New("OTEL_EXPORTER_OTLP_ENDPOINT is not a URL: write it like http://collector:4318")
	case protocol == "grpc":
		return otlptracegrpc.New(ctx)
	case protocol == "" || protocol == "http/protobuf":
		return otlptracehttp.New(ctx)
	default:
		return nil, fmt.Errorf("OTEL_EXPORTER_OTLP_PROTOCOL is %q: it must be http/protobuf or grpc", protocol)
	}
}

func headerValues() (values []string) {
	for header := range strings.SplitSeq(os.Getenv("OTEL_EXPORTER_OTLP_HEADERS")+","+os.Getenv("OTEL_EXPORTER_OTLP_TRACES_HEADERS"), ",") {
		_, value, _ := strings.Cut(header, "=")
		decoded, _ := url.PathUnescape(value)
		values = append(values, header, value, decoded)
	}
	return values
}

// redacting takes secrets out of names and addresses that others chose.
type redacting struct {
	sdk.SpanExporter
	redactor *redact.Redactor
}

func (r redacting) ExportSpans(ctx context.Context, spans []sdk.ReadOnlySpan) error {
	clean := make([]sdk.ReadOnlySpan, len(spans))
	for i, span := range spans {
		clean[i] = redactedSpan{span, r.redactor}
	}
	return r.SpanExporter.ExportSpans(ctx, clean)
}

type redactedSpan struct {
	sdk.ReadOnlySpan
	redactor *redact.Redactor
}

func (s redactedSpan) Name() string { return s.redactor.String(s.ReadOnlySpan.Name()) }

func (s redactedSpan) Attributes() []attribute.KeyValue {
	attributes := slices.Clone(s.ReadOnlySpan.Attributes())
	for i, a := range attributes {
		if a.Value.Type() == attribute.STRING {
			attributes[i] = a.Key.String(s.redactor.String(a.Value.AsString()))
		}
	}
	return attributes
}
