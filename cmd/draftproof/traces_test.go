package main

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	otlp "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	spans "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
)

// collector takes traces by both of OTLP's protocols.
type collector struct {
	otlp.UnimplementedTraceServiceServer
	mu    sync.Mutex
	spans []*spans.Span
	// raw is all that was exported, as text.
	raw strings.Builder
}

func (c *collector) Export(_ context.Context, request *otlp.ExportTraceServiceRequest) (*otlp.ExportTraceServiceResponse, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, resource := range request.GetResourceSpans() {
		for _, scope := range resource.GetScopeSpans() {
			c.spans = append(c.spans, scope.GetSpans()...)
		}
	}
	c.raw.WriteString(request.String())
	return &otlp.ExportTraceServiceResponse{}, nil
}

func (w *world) collectTraces(protocol string) *collector {
	c := &collector{}
	w.env["OTEL_EXPORTER_OTLP_PROTOCOL"] = protocol
	if protocol == "grpc" {
		listener, err := new(net.ListenConfig).Listen(w.t.Context(), "tcp", "127.0.0.1:0")
		w.must(err)
		server := grpc.NewServer()
		otlp.RegisterTraceServiceServer(server, c)
		go func() { _ = server.Serve(listener) }()
		w.t.Cleanup(server.Stop)
		w.env["OTEL_EXPORTER_OTLP_ENDPOINT"] = "http://" + listener.Addr().String()
		return c
	}
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var request otlp.ExportTraceServiceRequest
		body, _ := io.ReadAll(r.Body)
		if err := proto.Unmarshal(body, &request); err != nil {
			w.t.Error(err)
		}
		_, _ = c.Export(r.Context(), &request)
	}))
	w.t.Cleanup(server.Close)
	w.env["OTEL_EXPORTER_OTLP_ENDPOINT"] = server.URL
	return c
}

// lineage names a span and those above it, from the root down.
func (c *collector) lineage(span *spans.Span) string {
	if len(span.GetParentSpanId()) == 0 {
		return span.GetName()
	}
	parent := slices.IndexFunc(c.spans, func(s *spans.Span) bool { return slices.Equal(s.GetSpanId(), span.GetParentSpanId()) })
	if parent < 0 {
		return "LOST > " + span.GetName()
	}
	return c.lineage(c.spans[parent]) + " > " + span.GetName()
}

func TestARunIsOneTraceWithoutItsText(t *testing.T) {
	for _, protocol := range []string{"http/protobuf", "grpc"} {
		t.Run(protocol, func(t *testing.T) {
			const modelKey = "key-of-the-model-0123"
			w := newWorld(t, solve[0], turn(addTest, fixAdd, shell("echo said-in-the-sandbox")), turn(finish))
			// The model's name is in a span's name, and in an attribute.
			w.env["DRAFTPROOF_MODEL_KEY"], w.env["DRAFTPROOF_MODEL"], w.env["OTEL_SERVICE_NAME"] = modelKey, "compatible/"+modelKey, "named-by-the-operator"
			traces := w.collectTraces(protocol)
			repo := w.start().newRepo(nil)
			w.label(repo)
			w.draft(repo)
			equal(t, w.signal(syscall.SIGTERM), 0)

			var logged struct {
				Msg     string
				Run     int
				TraceID string `json:"trace_id"`
			}
			for line := range strings.Lines(w.logs.String()) {
				if w.must(json.Unmarshal([]byte(line), &logged)); logged.Msg == "run started" {
					break
				}
			}
			equal(t, logged.Run, 1)

			var inTrace, elsewhere strings.Builder
			for _, span := range traces.spans {
				if hex.EncodeToString(span.GetTraceId()) == logged.TraceID {
					inTrace.WriteString(traces.lineage(span) + "\n")
				} else {
					elsewhere.WriteString(traces.lineage(span) + "\n")
				}
			}
			const run = "delivery issues.labeled > process delivery > run > "
			contains(t, inTrace.String(), run+"git fetch\n", run+"invoke_agent draftproof > chat [redacted]\n", run+"POST GitHub\n",
				run+"invoke_agent draftproof > execute_tool run > sandbox model\n", run+"process status > PATCH GitHub\n")
			lacks(t, inTrace.String(), "LOST")
			lacks(t, elsewhere.String(), "chat", "sandbox", "run")

			contains(t, traces.raw.String(), "named-by-the-operator", "gen_ai.usage.input_tokens", "passing")
			lacks(t, traces.raw.String(), modelKey, w.hub.WebhookSecret, "subtract", "said-in-the-sandbox", "$1 + $2", "Make add add")
			for _, token := range w.hub.Tokens() {
				lacks(t, traces.raw.String(), token.Value)
			}
		})
	}
}

func TestACollectorThatIsDownHoldsNothingUp(t *testing.T) {
	w := newWorld(t, solve...)
	refusing := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, "no such key: "+r.Header.Get("Api-Key"), http.StatusUnauthorized)
	}))
	t.Cleanup(refusing.Close)
	w.env["OTEL_EXPORTER_OTLP_ENDPOINT"], w.env["OTEL_EXPORTER_OTLP_HEADERS"] = refusing.URL, "api-key=key-of-the-collector"
	repo := w.start().newRepo(nil)
	w.label(repo)
	w.draft(repo)
	equal(t, w.signal(syscall.SIGTERM), 0)
	contains(t, w.logs.String(), "cannot send traces", "no such key")
	lacks(t, w.logs.String(), "key-of-the-collector")
}

func TestWrongTraceSettingsAreNamed(t *testing.T) {
	w := newWorld(t)
	for name, value := range map[string]string{
		"OTEL_EXPORTER_OTLP_ENDPOINT": "collector:4318", "OTEL_EXPORTER_OTLP_PROTOCOL": "http/json", "OTEL_TRACES_EXPORTER": "zipkin", "OTEL_RESOURCE_ATTRIBUTES": "team",
	} {
		w.env["OTEL_EXPORTER_OTLP_ENDPOINT"], w.env[name] = "http://127.0.0.1:1", value
		output, code := w.cli("serve")
		equal(t, code, 1)
		contains(t, output, name)
		delete(w.env, name)
	}
}
