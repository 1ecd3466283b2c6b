package main

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/internal/report"
	"github.com/draftproof/draftproof/internal/workspace"
)

// ending is how `try` ended, and why if there would be no pull request.
type ending struct {
	Kind   attempt.Kind `json:"ending"`
	Reason string       `json:"reason,omitempty"`
	Remedy string       `json:"remedy,omitempty"`
	Output string       `json:"output,omitempty"`
}

func (e ending) print(out io.Writer) {
	section(out, "No pull request: "+string(e.Kind), e.cause())
}

// tryResult is what came of an attempt.
type tryResult struct {
	ending
	Commit      string               `json:"commit"`
	Title       string               `json:"title,omitempty"`
	Summary     string               `json:"summary,omitempty"`
	Question    string               `json:"question,omitempty"`
	Suggestions []agent.Suggestion   `json:"suggestions,omitempty"`
	Proof       *proof.Proof         `json:"proof,omitempty"`
	Files       []workspace.FileStat `json:"files,omitempty"`
	Patch       string               `json:"patch"`
	Applied     bool                 `json:"applied"`
	Steps       int                  `json:"steps"`
	Tokens      int64                `json:"tokens"`
	Seconds     float64              `json:"seconds"`
}

func newTryResult(outcome attempt.Outcome, commit string, took time.Duration, redactor *redact.Redactor) tryResult {
	clean := redactor.String
	result := tryResult{
		ending: ending{outcome.Kind, clean(outcome.Reason), outcome.Remedy, clean(outcome.Output)}, Commit: commit,
		Title: clean(outcome.Title), Summary: clean(outcome.Summary), Question: clean(outcome.Question),
		Proof: outcome.Proof, Files: outcome.Patch.Files, Patch: string(outcome.Patch.Diff),
		Steps: outcome.Spent.Steps, Tokens: outcome.Spent.Usage.Total(), Seconds: took.Round(time.Millisecond).Seconds(),
	}
	for _, suggestion := range outcome.Suggestions {
		result.Suggestions = append(result.Suggestions, agent.Suggestion{Path: clean(suggestion.Path), Diff: clean(suggestion.Diff)})
	}
	// The service's remedies for these speak of alerts and comments.
	result.Remedy = cmp.Or(map[attempt.Kind]string{
		attempt.Halted: "Check the issue for instructions that do not belong there, and make that change yourself if it is needed.",
		attempt.Asked:  "Add the answer to the issue's text, and try again.",
	}[outcome.Kind], result.Remedy)
	if asked := outcome.Request; asked != nil {
		result.Remedy = fmt.Sprintf("Add it in `%s`, commit that, and try again.", asked.Dir)
		result.Output, result.Question = cmp.Or(asked.Commands, asked.Entry), clean(asked.Why)
	}
	return result
}

func (r tryResult) print(out io.Writer) {
	if r.Kind != attempt.Ready {
		r.ending.print(out)
	}
	switch {
	case r.Proof != nil && r.Proof.Verdict != proof.Failing:
		section(out, oneLine(r.Title), report.Verdict(reportOf(r.Summary, r.Proof, r.Files)))
	case r.Question+r.Summary != "":
		section(out, "In the model's words", r.Question+r.Summary)
	}
	if r.Proof != nil {
		printFailures(out, r.Proof.Failures)
	}
	for _, suggestion := range r.Suggestions {
		section(out, "Suggested, not applied or tested: "+oneLine(suggestion.Path), suggestion.Diff)
	}
	if r.Patch != "" {
		section(out, "The patch", r.Patch)
	}
	fmt.Fprintf(out, "\n%s\n", spending(r.Steps, r.Tokens, r.Seconds))
}

func reportOf(summary string, p *proof.Proof, files []workspace.FileStat) report.Run {
	run := report.Run{Summary: summary, Proof: p, Files: len(files)}
	for _, file := range files {
		run.Added, run.Removed = run.Added+file.Added, run.Removed+file.Removed
	}
	return run
}

// maxFailuresPrinted keeps a broken build from scrolling everything else away. --json has them all.
const maxFailuresPrinted = 10

func printFailures(out io.Writer, failures []proof.Finding) {
	for _, failure := range failures[:min(len(failures), maxFailuresPrinted)] {
		section(out, "Fails: "+oneLine(failure.Suite+" "+failure.Name), failure.Output)
	}
	if more := len(failures) - maxFailuresPrinted; more > 0 {
		section(out, fmt.Sprintf("And %d more, which --json lists", more), "")
	}
}

func spending(steps int, tokens int64, seconds float64) string {
	return fmt.Sprintf("%s · %s tokens · %s", english.Plural(steps, "step", ""), humanize.Comma(tokens), roundedTime(seconds))
}

func roundedTime(seconds float64) string {
	return time.Duration(seconds * float64(time.Second)).Round(100 * time.Millisecond).String()
}
