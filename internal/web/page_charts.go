package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/query"
)

var chartPeriods = []int{7, 30, 90}

type chartsView struct {
	Form    url.Values
	Periods []int
	Days    int
	Charts  []chart
	Costs   []query.RepositoryCost
	// Cheaper is how many repositories Costs leaves out.
	Cheaper int
	// Total sums the days.
	Total     query.Day
	MergeRate string
}

func (s *server) showCharts(w http.ResponseWriter, r *http.Request, reader query.Reader) error {
	view := chartsView{Form: r.URL.Query(), Periods: chartPeriods}
	view.Days, _ = strconv.Atoi(cmp.Or(view.Form.Get("days"), "30"))
	if !slices.Contains(chartPeriods, view.Days) {
		return badRequest(errors.New("days must be 7, 30 or 90"))
	}
	since := time.Now().UTC().Truncate(24*time.Hour).AddDate(0, 0, 1-view.Days)
	filter, err := query.ParseFilter(url.Values{"repo": view.Form["repo"]}.Get, since)
	if err != nil {
		return badRequest(err)
	}
	filter.Since = since
	days, err := reader.Days(r.Context(), filter)
	if err != nil {
		return err
	}
	if view.Costs, err = reader.Costs(r.Context(), since, time.Time{}); err != nil {
		return err
	}
	view.Costs = slices.DeleteFunc(view.Costs, func(c query.RepositoryCost) bool {
		return filter.Repository != "" && !strings.EqualFold(c.Repository, filter.Repository)
	})
	if len(view.Costs) > listLength {
		view.Costs, view.Cheaper = view.Costs[:listLength], len(view.Costs)-listLength
	}
	for _, day := range days {
		view.Total.Cost += day.Cost
		view.Total.Unbilled = view.Total.Plus(day.Unbilled)
		view.Total.Opened += day.Opened
		view.Total.Merged += day.Merged
		view.Total.Closed += day.Closed
	}
	if decided := view.Total.Merged + view.Total.Closed; decided > 0 {
		view.MergeRate = spellShare(100 * float64(view.Total.Merged) / float64(decided))
	}
	view.Charts = dailyCharts(days, since, view.Days)
	return s.render(w, r, http.StatusOK, "charts", view)
}

func dailyCharts(days []query.Day, since time.Time, length int) []chart {
	byDate := map[string]query.Day{}
	for _, day := range days {
		byDate[day.Date.Format(time.DateOnly)] = day
	}
	dates := make([]time.Time, length)
	for i := range dates {
		dates[i] = since.AddDate(0, 0, i)
	}
	series := func(name, tone string, value func(query.Day) float64) chartSeries {
		s := chartSeries{Name: name, Tone: tone}
		for _, date := range dates {
			s.values = append(s.values, value(byDate[date.Format(time.DateOnly)]))
		}
		return s
	}
	var verdicts []chartSeries
	for _, verdict := range []proof.Verdict{proof.Proven, proof.Passing, proof.TestsChanged, proof.Untested, proof.Failing} {
		verdicts = append(verdicts, series(string(verdict), toneOf(verdict), func(d query.Day) float64 { return float64(d.Verdicts[string(verdict)]) }))
	}
	share := func(part int, d query.Day) float64 { return 100 * float64(part) / float64(max(d.Merged+d.Closed, 1)) }
	return []chart{
		drawChart("Cost", dates, float64(10*policy.Cent), func(v float64) string { return policy.Money(v).String() },
			series("cost", "info", func(d query.Day) float64 { return float64(d.Cost) })),
		drawChart("Verdicts", dates, 2, humanize.Commaf, verdicts...),
		drawChart("Merge rate", dates, 100, spellShare,
			series("merged", "violet", func(d query.Day) float64 { return share(d.Merged, d) }),
			series("closed unmerged", "neutral", func(d query.Day) float64 { return share(d.Closed, d) })),
		drawChart("Tokens", dates, 2, func(v float64) string { return strings.ReplaceAll(humanize.SIWithDigits(v, 1, ""), " ", "") },
			series("tokens", "info", func(d query.Day) float64 { return float64(d.Tokens) })),
	}
}

func spellShare(share float64) string { return fmt.Sprintf("%.0f%%", share) }
