package main

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// watch starts a real Prometheus with the files that we ship, but quicker. It returns a function that gives a query's values.
func (w *world) watch() (ask func(query string) string) {
	w.file("admin-token", fleetAdminToken)
	w.file("alerts.yml", shipped(w.t, "deploy/monitoring/alerts.yml"))
	config := w.file("prometheus.yml", strings.NewReplacer("30s", "1s", "127.0.0.1:8080", w.address).Replace(shipped(w.t, "deploy/monitoring/prometheus.yml")))
	free, err := new(net.ListenConfig).Listen(w.t.Context(), "tcp", "127.0.0.1:0")
	w.must(err)
	w.must(free.Close())
	prometheus := exec.CommandContext(w.t.Context(), "prometheus", "--config.file", config, "--storage.tsdb.path", w.dir+"/tsdb", "--web.listen-address", free.Addr().String())
	w.must(prometheus.Start())
	w.t.Cleanup(func() { _ = prometheus.Wait() })

	return func(query string) string {
		request, err := http.NewRequestWithContext(w.t.Context(), http.MethodGet, "http://"+free.Addr().String()+"/api/v1/query?query="+url.QueryEscape(query), nil)
		w.must(err)
		reply, err := http.DefaultClient.Do(request)
		if err != nil {
			return ""
		}
		defer reply.Body.Close()
		var answer struct {
			Error string
			Data  struct{ Result []struct{ Value [2]any } }
		}
		if _ = json.NewDecoder(reply.Body).Decode(&answer); answer.Error != "" {
			w.t.Fatalf("%s: %s", query, answer.Error)
		}
		var values []string
		for _, series := range answer.Data.Result {
			values = append(values, fmt.Sprint(series.Value[1]))
		}
		return strings.Join(values, " ")
	}
}

func TestPrometheusAnswersTheDashboardAndRaisesTheAlerts(t *testing.T) {
	w := newWorld(t, solve...).withPolicy("prices: {compatible/scripted: {input: 1, output: 1}}")
	w.env["DRAFTPROOF_ADMIN_TOKEN"] = fleetAdminToken
	w.hub.SetRateLimit(5000, 4000, time.Now().Add(time.Hour))
	repo := w.start().newRepo(nil)
	ask := w.watch()
	await := func(query, want string) {
		t.Helper()
		w.until(query+" is "+want, func() bool { return ask(query) == want })
	}
	await("draftproof_database_up", "1")

	w.label(repo)
	w.draft(repo)
	await(`draftproof_verdicts_total{verdict="passing"}`, "1")
	equal(t, ask(`draftproof_runs_ended_total{state="published"}`), "1")
	equal(t, ask(`draftproof_model_request_seconds_count{outcome="answered"}`), "3")
	equal(t, ask("round(draftproof_cost_today_dollars * 1e6) > 0"), w.value(`SELECT sum(cost)::text FROM spending`))
	equal(t, ask(`count(draftproof_github_rate_limit_remaining < 4000)`), "1")
	equal(t, ask("ALERTS"), "")

	w.model.Script(turn(write(".github/workflows/x.yml", "on: push\n")))
	w.label(repo)
	await(`ALERTS{alertname="DraftproofGuardHalted", alertstate="firing"}`, "1")
	equal(t, ask(`draftproof_blocked_total{action="guard.halt"}`), "1")

	var dashboard struct {
		Panels []struct{ Targets []struct{ Expr string } }
	}
	w.must(json.Unmarshal([]byte(shipped(w.t, "deploy/monitoring/dashboard.json")), &dashboard))
	var queries []string
	for _, panel := range dashboard.Panels {
		for _, target := range panel.Targets {
			queries = append(queries, target.Expr)
		}
	}
	equal(t, len(queries), strings.Count(shipped(w.t, "deploy/monitoring/dashboard.json"), `"expr"`))
	// The rules' own test makes its series up, so their names are checked here.
	for _, query := range append(queries, matches(`(draftproof_\w+(?:\{.*?\})?)`, shipped(w.t, "deploy/monitoring/alerts.yml"))...) {
		if ask(query) == "" {
			t.Errorf("%s has no data", query)
		}
	}

	// The manual lists every metric, and no other.
	documented := matches("`([a-z_]+)[{`]", strings.Join(matches("(?m)^\\| (`[a-z].*?) \\|", shipped(t, "docs/operations.md")), " "))
	documented = slices.DeleteFunc(documented, func(name string) bool { return name == "draftproof_" })
	const names = `count(count by (__name__) ({__name__=~"draftproof_(%s)(_count)?", __name__!~".*_(bucket|sum)"}))`
	equal(t, ask(fmt.Sprintf(names, strings.Join(documented, "|"))), fmt.Sprint(len(documented)))
	equal(t, ask(fmt.Sprintf(names, ".*")), fmt.Sprint(len(documented)))

	w.signal(syscall.SIGTERM)
	await(`ALERTS{alertname="DraftproofDown"}`, "1")
}
