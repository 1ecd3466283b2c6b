package web

import (
	"cmp"
	"fmt"
	"html/template"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/query"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

func templateFuncs() template.FuncMap {
	return template.FuncMap{
		// html/template keeps markup out. This also marks the characters that hide or reorder text.
		"text":       func(s string) string { return strings.TrimRight(inert.Terminal(s), "\n") },
		"ago":        humanize.Time,
		"utc":        func(t time.Time, layout string) string { return t.UTC().Format(layout) },
		"count":      func(n any) string { return humanize.Comma(reflect.ValueOf(n).Int()) },
		"short":      func(id string) string { return fmt.Sprintf("%.7s", id) },
		"took":       func(from time.Time, to *time.Time) string { return spellDuration(to.Sub(from)) },
		"status":     http.StatusText,
		"tone":       toneOf,
		"link":       link,
		"diff":       drawDiff,
		"command":    proof.CommandLine,
		"facts":      factsOf,
		"allContent": func() string { return strconv.Itoa(query.AllContent) },
		"list":       func(items ...any) []any { return items },
	}
}

// toneOf is the colour of a state, a verdict or an outcome.
func toneOf(word any) string {
	return cmp.Or(tones[fmt.Sprint(word)], "neutral")
}

var tones = map[string]string{
	string(store.Queued): "info", string(store.Attempting): "info", string(store.Publishing): "info",
	string(store.Published): "good", string(store.Asked): "violet", string(store.OverBudget): "warn",
	string(store.Refused): "warn", string(store.Halted): "bad", string(store.Errored): "bad",
	string(proof.Proven): "good", string(proof.Passing): "info", string(proof.TestsChanged): "warn",
	string(proof.Failing): "bad", string(record.Failed): "bad",
}

func spellDuration(d time.Duration) string {
	switch {
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	case d < time.Minute:
		return fmt.Sprintf("%.1f s", d.Seconds())
	case d < time.Hour:
		return fmt.Sprintf("%d min %d s", d/time.Minute, d%time.Minute/time.Second)
	}
	return fmt.Sprintf("%d h %d min", d/time.Hour, d%time.Hour/time.Minute)
}
