package query_test

import (
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/query"
)

func TestATimeOfDay(t *testing.T) {
	now := time.Date(2027, 1, 6, 15, 0, 0, 0, time.FixedZone("", 3600))
	for text, want := range map[string]string{
		"9am": "2027-01-06T09:00:00+01:00", "14:00": "2027-01-06T14:00:00+01:00", "yesterday at 5:30 PM": "2027-01-05T17:30:00+01:00",
		"2027-01-02 14:00 UTC": "2027-01-02T14:00:00Z", "past week": "2026-12-30T15:00:00+01:00", "25:00": "", "last week 9am": "",
	} {
		at, err := query.ParseTime(text, now)
		if got := at.Format(time.RFC3339); (err != nil) != (want == "") || err == nil && got != want {
			t.Errorf("%q is %s (%v), want %q", text, got, err, want)
		}
	}
}
