package app

import (
	"net/http"
	"strconv"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"go.opentelemetry.io/otel/trace"

	"github.com/draftproof/draftproof/internal/telemetry"
)

var (
	requestsMade = promauto.NewCounterVec(prometheus.CounterOpts{
		Name: "draftproof_github_requests_total", Help: "Requests to GitHub's API by status, which is 0 for no answer.",
	}, []string{"code"})
	requestsLeft = promauto.NewGaugeVec(prometheus.GaugeOpts{
		Name: "draftproof_github_rate_limit_remaining", Help: "What GitHub last told this process is left of an installation's hourly limit.",
	}, []string{"installation", "resource"})
	limitResets = promauto.NewGaugeVec(prometheus.GaugeOpts{
		Name: "draftproof_github_rate_limit_reset_timestamp_seconds", Help: "When that hour ends, after which what was left says nothing.",
	}, []string{"installation", "resource"})
)

// send makes the request in a span, which leaves out the query and sends GitHub no trace header.
func (t *transport) send(request *http.Request) (*http.Response, error) {
	_, span := telemetry.Step(request.Context(), request.Method+" GitHub", trace.SpanKindClient,
		semconv.HTTPRequestMethodKey.String(request.Method), semconv.ServerAddress(request.URL.Hostname()), semconv.URLPath(request.URL.EscapedPath()))
	reply, err := t.app.network.RoundTrip(request)
	defer telemetry.End(span, err)
	if err != nil {
		requestsMade.WithLabelValues("0").Inc()
		return nil, err
	}
	code := strconv.Itoa(reply.StatusCode)
	requestsMade.WithLabelValues(code).Inc()
	if span.SetAttributes(semconv.HTTPResponseStatusCode(reply.StatusCode)); reply.StatusCode >= http.StatusBadRequest {
		telemetry.Fail(span, code)
	}
	if left, err := strconv.Atoi(reply.Header.Get("X-RateLimit-Remaining")); err == nil && t.installationID != 0 {
		resource := "core"
		if request.URL.String() == t.app.addresses.graphQL {
			resource = "graphql"
		}
		installation := strconv.FormatInt(t.installationID, 10)
		reset, _ := strconv.ParseFloat(reply.Header.Get("X-RateLimit-Reset"), 64)
		requestsLeft.WithLabelValues(installation, resource).Set(float64(left))
		limitResets.WithLabelValues(installation, resource).Set(reset)
	}
	return reply, nil
}
