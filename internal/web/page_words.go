package web

import (
	"cmp"
	"fmt"
	"html/template"
	"net/http"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/proof/judge"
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
		"prose":      markCode,
		"diff":       drawDiff,
		"command":    proof.CommandLine,
		"undoing":    spellUndoing,
		"lines":      spellLines,
		"facts":      factsOf,
		"allContent": func() string { return strconv.Itoa(query.AllContent) },
		"list":       func(items ...any) []any { return items },
	}
}

// spellUndoing follows the name of the test that noticed, if one did.
func spellUndoing(f proof.Function) string {
	how := f.HowUndone()
	if f.Outcome == judge.Crashed && f.CaughtBy == nil {
		return "The test run crashes or hangs " + how
	}
	return map[judge.Outcome]string{
		judge.Caught: "fails " + how, judge.Crashed: "crashes " + how, judge.Unnoticed: "No test that was tried fails " + how,
		judge.NeverRan: "Not tried: no test runs it", judge.Moved: "Not tried: its code was mostly moved, extracted, renamed or reformatted",
		judge.Unbuildable: "It does not build", judge.NotTried: "Not tried: the proof had used its tries",
	}[f.Outcome]
}

// spellLines writes sorted numbers as ranges, such as "3–5, 9".
func spellLines(lines []int) string {
	var ranges []string
	for start, i := 0, 0; i < len(lines); i++ {
		switch {
		case i+1 < len(lines) && lines[i+1] == lines[i]+1:
			continue
		case i > start:
			ranges = append(ranges, fmt.Sprintf("%d–%d", lines[start], lines[i]))
		default:
			ranges = append(ranges, strconv.Itoa(lines[i]))
		}
		start = i + 1
	}
	return strings.Join(ranges, ", ")
}

var codeInProse = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("`[^`\n]+`") })

// markCode finds the names in backticks, which is all the Markdown that a page draws.
func markCode(prose string) (spans []codeSpan) {
	done := 0
	for _, at := range codeInProse().FindAllStringIndex(prose, -1) {
		spans = append(spans, codeSpan{Text: prose[done:at[0]]}, codeSpan{"code", prose[at[0]+1 : at[1]-1]})
		done = at[1]
	}
	return append(spans, codeSpan{Text: prose[done:]})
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

// spellDuration keeps a short time on one line.
func spellDuration(d time.Duration) string {
	switch {
	case d < time.Second:
		return fmt.Sprintf("%d\u00a0ms", d.Milliseconds())
	case d < time.Minute:
		return fmt.Sprintf("%.1f\u00a0s", d.Seconds())
	case d < time.Hour:
		return fmt.Sprintf("%d min %d s", d/time.Minute, d%time.Minute/time.Second)
	}
	return fmt.Sprintf("%d h %d min", d/time.Hour, d%time.Hour/time.Minute)
}
