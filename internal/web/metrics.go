package web

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/draftproof/draftproof/internal/query"
)

const (
	metricsPath = "/metrics"
	// metricsTime is half of Prometheus's usual patience.
	metricsTime = 5 * time.Second
)

// serveMetrics gives this process's own figures and, unless it is only a worker, those of the whole service.
func (s *server) serveMetrics(w http.ResponseWriter, r *http.Request, reader query.Reader) error {
	service := prometheus.NewRegistry()
	ctx, cancel := context.WithTimeout(r.Context(), metricsTime)
	defer cancel()
	var samples []query.Sample
	var err error
	if s.ProcessOnly {
		err = s.DB.Ping(ctx)
	} else {
		samples, err = reader.Metrics(ctx)
	}
	up := query.Sample{Name: "draftproof_database_up", Help: "Whether the database answered this process for this scrape.", Value: 1}
	if err != nil {
		s.logFailure(r, err)
		up.Value = 0
	}
	service.MustRegister(constants(append(samples, up)))
	promhttp.HandlerFor(prometheus.Gatherers{prometheus.DefaultGatherer, service}, promhttp.HandlerOpts{}).ServeHTTP(w, r)
	return nil
}

// constants collects samples that have been read already.
type constants []query.Sample

func (constants) Describe(chan<- *prometheus.Desc) {}

func (c constants) Collect(metrics chan<- prometheus.Metric) {
	for _, sample := range c {
		kind := prometheus.GaugeValue
		if strings.HasSuffix(sample.Name, "_total") {
			kind = prometheus.CounterValue
		}
		metrics <- prometheus.MustNewConstMetric(prometheus.NewDesc(sample.Name, sample.Help, nil, sample.Labels), kind, sample.Value)
	}
}
