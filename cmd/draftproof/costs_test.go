package main

import (
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/dustin/go-humanize"

	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/policy"
)

func TestWaitingOutAnOverloadCostsNothing(t *testing.T) {
	t.Parallel()
	for _, protocol := range []string{"anthropic", "openai", "compatible"} {
		t.Run(protocol, func(t *testing.T) {
			w := newWorld(t, askAtOnce).withPolicy("defaults: {limits: {tokens: 1000}}")
			w.env["DRAFTPROOF_MODEL"], w.env["DRAFTPROOF_MODEL_URL"], w.env["DRAFTPROOF_MODEL_KEY"] = protocol+"/scripted", w.model.URL(protocol), "a-key-for-the-scripted-model"
			w.model.Inject(fakemodel.Fault{Times: 3, StreamError: true, NoUsage: true, Code: "overloaded_error"})
			contains(t, w.start().comment(w.label(w.newRepo(nil))), "Which numbers?")
			equal(t, w.value(`SELECT tokens FROM run_summaries`),
				w.value(`SELECT sum(value::bigint)::bigint FROM audit_log, jsonb_each_text(detail -> 'usage') WHERE action = 'model.reply' AND outcome = 'done'`))
			equal(t, len(w.model.Requests()), 4)
		})
	}
}

const costsToken = "an-admin-token-that-is-long-enough"

// showsOneCost checks every surface against the replies on the record, and returns what is estimated.
func (s *scene) showsOneCost(reserved policy.Money) (estimated policy.Money) {
	t := s.t
	t.Helper()
	comment := s.comment(s.issue)
	sum := func(expression string) int64 {
		n, err := strconv.ParseInt(s.value(`SELECT coalesce(sum(`+expression+`), 0)::bigint FROM (
			SELECT (detail #>> '{usage,output}')::bigint AS output, detail #> '{usage}' AS usage FROM audit_log WHERE action = 'model.reply') AS replies`), 10, 64)
		s.must(err)
		return n
	}
	cost := policy.Money(sum(`100 * output`))
	estimated = policy.Money(sum(`CASE WHEN usage ? 'estimated' THEN 100 * output END`))
	tokens := sum(`output + (usage ->> 'input')::bigint + coalesce((usage ->> 'cache_read')::bigint, 0)`)

	contains(t, comment, humanize.Comma(tokens)+" tokens · "+cost.String())
	equal(t, strings.Contains(comment, "estimated"), estimated > 0)
	equal(t, strings.Contains(comment, reserved.String()+" reserved"), reserved > 0)
	read := s.signIn("maintainer")
	for _, shown := range []string{read("/"), read("/runs/1"), read("/charts"), s.succeeds("audit", "costs")} {
		contains(t, shown, cost.String())
		lacks(t, shown, (cost + oneReservation).String())
		equal(t, strings.Contains(shown, estimated.String()+" of it estimated"), estimated > 0)
		equal(t, strings.Contains(shown, reserved.String()+" more reserved"), reserved > 0)
	}
	for _, shown := range []string{
		read("/api/v1/runs/1"), read("/api/v1/costs"), read("/api/v1/days"), s.succeeds("runs", "--json"),
		s.value(`SELECT row_to_json(r)::text FROM run_summaries AS r`), s.value(`SELECT row_to_json(d)::text FROM daily_spending AS d`),
	} {
		contains(t, strings.ReplaceAll(shown, "}", ","),
			fmt.Sprintf(`"cost_microdollars":%d,`, cost), fmt.Sprintf(`"estimated_microdollars":%d,`, estimated), fmt.Sprintf(`"reserved_microdollars":%d,`, reserved))
	}
	contains(t, s.succeeds("runs", "--csv"), exactDollars(cost)+","+exactDollars(estimated)+","+exactDollars(reserved))
	metrics := s.metrics()
	for name, amount := range map[string]policy.Money{"cost": cost, "estimated": estimated, "reserved": reserved} {
		contains(t, metrics, fmt.Sprintf("\ndraftproof_%s_today_dollars %g\n", name, float64(amount)/1e6))
	}
	return estimated
}

func (w *world) metrics() string {
	request, err := http.NewRequestWithContext(w.t.Context(), http.MethodGet, "http://"+w.address+"/metrics", nil)
	w.must(err)
	request.Header.Set("Authorization", "Bearer "+costsToken)
	reply, err := http.DefaultClient.Do(request)
	w.must(err)
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	w.must(err)
	return string(body)
}

const oneReservation policy.Money = 3_276_800

func pricedScene(t *testing.T) *scene {
	w := newWorld(t).withPolicy(priced).withSignIn()
	w.env["DRAFTPROOF_ADMIN_TOKEN"] = costsToken
	return w.start().scene("calculator")
}

func TestACrashDuringAModelCallLeavesOneCostAndAReservation(t *testing.T) {
	s, model := pricedScene(t), newGate(t)
	s.model.Script(wordy[0], wordy[1], fakemodel.Turn{Calls: wordy[2].Calls, Before: model.pass})
	s.labelled().await(model)
	s.signal(syscall.SIGKILL)
	model.open()
	s.skipWaits().start()
	equal(t, s.showsOneCost(oneReservation), 0)
	contains(t, s.draft(s.repo).Body, "$2.0", oneReservation.String()+" reserved")
}

func TestAStopDuringAModelCallLeavesOneCost(t *testing.T) {
	s, model := pricedScene(t), newGate(t)
	script := []fakemodel.Turn{wordy[1], {Text: wordy[1].Text, Before: model.pass}}
	s.model.Direct(func(_ []byte, turn int) ([]fakemodel.Turn, fakemodel.Fault) {
		return script, fakemodel.Fault{Stall: turn == 1}
	})
	s.labelled().await(model)
	model.open()
	s.exchange(s.issue, "maintainer", "/draftproof stop")
	if s.showsOneCost(0) == 0 {
		t.Error("the answer that was cut short has no estimate")
	}
}
