package query_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"iter"
	"net/url"
	"strings"
	"testing"
	"time"
	"unicode"

	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/internal/query"
)

// A Wednesday, far from UTC.
var now = time.Date(2027, 1, 13, 10, 30, 0, 0, time.FixedZone("west", -8*60*60))

func TestTimesAsPeopleTypeThem(t *testing.T) {
	for want, texts := range map[string][]string{
		"2027-01-06 10:30 to 2027-01-06 10:30": {"7d", "1w", "7 days ago", "a week ago", "last 7 days", "168h"},
		"2027-01-13 09:00 to 2027-01-13 09:00": {"90m", "1h30m", "90 minutes", "2027-01-13T17:00:00Z", "2027-01-13 09:00", "2027-01-13T09:00"},
		"2027-01-12 00:00 to 2027-01-13 00:00": {" Yesterday ", "tue", "last tuesday"},
		"2027-01-13 00:00 to 2027-01-14 00:00": {"today", "wednesday", "13/1/2027", "1/13/2027", "13.01.2027"},
		"2027-01-06 00:00 to 2027-01-07 00:00": {"last wednesday"},
		"2027-01-04 00:00 to 2027-01-11 00:00": {"last week"},
		"2027-01-02 00:00 to 2027-01-03 00:00": {"2 Jan", "Jan 2 2027", "january 2nd, 2027", "2027-01-02", "2027/1/2"},
		"2026-12-24 00:00 to 2026-12-25 00:00": {"24 Dec"},
		"2024-02-29 00:00 to 2024-03-01 00:00": {"29 Feb"},
		"2027-01-01 00:00 to 2027-02-01 00:00": {"2027-01", "this month", "January"},
		"2026-12-01 00:00 to 2027-01-01 00:00": {"last month", "dec 2026"},
		"2026-01-01 00:00 to 2027-01-01 00:00": {"last year", "2026"},
	} {
		for _, text := range texts {
			since, sinceErr := query.ParseTime(text, now)
			until, untilErr := query.ParseUntil(text, now)
			const layout = "2006-01-02 15:04"
			if got := since.In(now.Location()).Format(layout) + " to " + until.In(now.Location()).Format(layout); got != want {
				t.Errorf("%q is %s (%v), want %s", text, got, errors.Join(sinceErr, untilErr), want)
			}
		}
	}
}

func TestParsingAFilter(t *testing.T) {
	parse := func(text string) (query.Filter, error) {
		values, err := url.ParseQuery(text)
		check(t, err)
		return query.ParseFilter(values.Get, now)
	}
	f, err := parse("repo=+o/r&issue=%237&pull=9&run=3&actor=@maintainer&action=File&outcome=done&path=src/&commit=ABCD&since=today&until=today&blocked=on&sent=false")
	check(t, err)
	expectText(t, f, "action=file&actor=maintainer&blocked=true&commit=abcd&issue=7&outcome=done&path=src&pull=9&repo=o%2Fr&run=3"+
		"&since=2027-01-13T00%3A00%3A00-08%3A00&until=2027-01-14T00%3A00%3A00-08%3A00")
	for text, want := range map[string]string{
		"since=1/2/2027": "since: \"1/2/2027\" could have the day or the month first: write 2027-02-01 or 2027-01-02",
		"since=-5h":      "since: ", "since=31 Feb": "since: ", "until=soon": "until: ", "since=today&until=7d": "until: ",
		"issue=0": "issue: ", "pull=9999999999": "pull: ", "run=x": "run: ", "outcome=ok": "outcome: ", "commit=abc": "commit: ", "sent=maybe": "sent: ", "path=%ff": "path: ",
	} {
		if _, err := parse(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

var hostile = rapid.Custom(func(t *rapid.T) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{
		"=1+1", "+", "-", "@SUM(A1)", "＝", " ", "\t", "\r", "\n", "\u00a0", "\u200b", "\x1b[2J", "\x1b]0;title\a", "\u009b", "\x7f", "\u202e", "\U000e0041", "\x00", `"`, ",", `\`, "é",
	}), 0, 5).Draw(t, "parts"), "")
})

func oneRow(text string) iter.Seq2[query.Row, error] {
	detail, _ := json.Marshal(map[string]string{"text": text})
	return func(yield func(query.Row, error) bool) {
		yield(query.Row{ID: 1, Repository: text, Actor: text, Path: text, Detail: detail, Content: []byte(text)}, nil)
	}
}

func isControl(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Cf) && r != '\n' && r != '\t' }

func TestHostileTextStaysTextInCSV(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var out bytes.Buffer
		check(t, query.WriteCSV(&out, oneRow(hostile.Draw(t, "text"))))
		records, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
		check(t, err)
		if len(records) != 2 || strings.ContainsFunc(out.String(), isControl) {
			t.Fatalf("wrote %q", out.String())
		}
		for _, cell := range records[1] {
			if strings.IndexAny(strings.TrimSpace(cell), "=+-@＝") == 0 {
				t.Fatalf("%q is a formula", cell)
			}
		}
	})
}

func TestJSONLosesNothingAndHasNoControlCharacters(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var out bytes.Buffer
		text := hostile.Draw(t, "text")
		check(t, query.WriteJSONL(&out, oneRow(text)))
		var got struct {
			Path, Content string
			Detail        struct{ Text string }
		}
		check(t, json.Unmarshal(out.Bytes(), &got))
		if got.Path != text || got.Content != text || got.Detail.Text != text || strings.Count(out.String(), "\n") != 1 || strings.ContainsFunc(out.String(), isControl) {
			t.Fatalf("wrote %q", out.String())
		}
	})
}
