package doctor

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/inert"
)

// Report is the outcome of every check.
type Report struct {
	// OK means that nothing failed. There may be warnings.
	OK       bool      `json:"ok"`
	Findings []Finding `json:"findings"`
	// Ruleset is set if some default branch is not known to be protected.
	Ruleset json.RawMessage `json:"ruleset,omitempty"`

	activity []Count
}

// Finding is the outcome of one check. Subject, Detail and Remedy may quote anything, so they stay out of bundles.
type Finding struct {
	Check   phrase `json:"check"`
	Status  phrase `json:"status"`
	Subject string `json:"subject,omitempty"`
	Summary phrase `json:"summary"`
	// Writable says whether the App could write to a repository's default branch.
	Writable phrase `json:"writable,omitempty"`
	Detail   string `json:"detail,omitempty"`
	Remedy   string `json:"remedy,omitempty"`
}

// A phrase holds only our own words and numbers, which makes it fit for a bundle.
// Constants convert by themselves, so each explicit conversion marks a place to review.
type phrase string

const (
	passed  phrase = "ok"
	warned  phrase = "warn"
	failed  phrase = "fail"
	skipped phrase = "skip"

	yes     phrase = "yes"
	no      phrase = "no"
	unknown phrase = "unknown"
)

func (p phrase) with(numbers ...int) phrase {
	values := make([]any, len(numbers))
	for i, number := range numbers {
		values[i] = number
	}
	return phrase(fmt.Sprintf(string(p), values...))
}

var versionNumber = regexp.MustCompile(`\d+(\.\d+){1,3}`)

func versionIn(text string) phrase { return phrase(versionNumber.FindString(text)) }

type findings []Finding

// add returns the finding, which may be completed until the next one is added.
func (f *findings) add(check, status, summary phrase, cause error, remedy string) *Finding {
	finding := Finding{Check: check, Status: status, Summary: summary, Remedy: remedy}
	if refusal, ok := errors.AsType[*app.Refusal](cause); ok {
		finding.Detail, finding.Remedy = refusal.Reason, refusal.Remedy
	} else if _, ok := errors.AsType[*app.RateLimit](cause); ok {
		finding.Detail, finding.Remedy = cause.Error(), "Run this again after that time."
	} else if cause != nil {
		finding.Detail = cause.Error()
	}
	*f = append(*f, finding)
	return &(*f)[len(*f)-1]
}

func (f *findings) pass(check, summary phrase) *Finding {
	return f.add(check, passed, summary, nil, "")
}

func (f *findings) skip(check, summary phrase) { f.add(check, skipped, summary, nil, "") }

func (f *findings) warn(check, summary phrase, remedy string) *Finding {
	return f.add(check, warned, summary, nil, remedy)
}

func (f *findings) fail(check, summary phrase, cause error, remedy string) *Finding {
	return f.add(check, failed, summary, cause, remedy)
}

func (r Report) count(status phrase) (n int) {
	for _, f := range r.Findings {
		if f.Status == status {
			n++
		}
	}
	return n
}

// WriteJSON writes the report for a program. It is safe for a terminal too.
func (r Report) WriteJSON(w io.Writer) error { return inert.WriteJSON(w, r) }

// WriteText writes the report for a terminal. Quoted text is kept on one line, so that it cannot pass for a finding.
func (r Report) WriteText(w io.Writer) error {
	var text strings.Builder
	row := func(status, check phrase, words string) {
		fmt.Fprintf(&text, "%-4s  %-12s  %s\n", status, check, strings.Join(strings.Fields(words), " "))
	}
	for _, f := range r.Findings {
		status, headline := f.Status, string(f.Summary)
		if status == failed {
			status = "FAIL"
		}
		if f.Subject != "" {
			headline = f.Subject + ": " + headline
		}
		row(status, f.Check, headline)
		if f.Detail != "" {
			row("", "", f.Detail)
		}
		if f.Remedy != "" {
			row("", "", "→ "+f.Remedy)
		}
	}
	if r.Ruleset != nil {
		fmt.Fprintf(&text, "\n%s\n\n%s\n", rulesetAdvice, r.Ruleset)
	}
	fmt.Fprintf(&text, "\n%d ok, %d to look at, %d failed, %d skipped\n", r.count(passed), r.count(warned), r.count(failed), r.count(skipped))
	_, err := io.WriteString(w, inert.Terminal(text.String()))
	return err
}
