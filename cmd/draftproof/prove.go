package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/localrepo"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/report"
	"github.com/draftproof/draftproof/internal/workspace"
)

type proveCommand struct {
	Range string `arg:"" optional:"" help:"The commits, such as main..HEAD. By default, those of the current branch."`
	Dir   string `short:"C" default:"." placeholder:"DIR" help:"A git repository, or a folder in one."`
	Repo  string `placeholder:"OWNER/NAME" help:"The repository's name in the policy, if not that of its remote origin."`

	JSON   bool       `name:"json" help:"Print the result as one JSON object."`
	Policy policyFlag `embed:""`
	Data   dataFlag   `embed:""`
}

func (proveCommand) Help() string {
	return "BASE..HEAD and BASE...HEAD start at the merge base, BASE alone means BASE..HEAD, and COMMIT^! is one commit. " +
		"Set-up and .github/draftproof.yml come from the base.\n\n" +
		"Exit status: 0, the verdict would get a pull request; 3, it would not; " +
		"4, the repository cannot be set up or tested; 1, any other fault; 2, wrong usage."
}

// Validate is called by the parser.
func (c proveCommand) Validate() error { return checkRepoFlag(c.Repo) }

func (c proveCommand) Run(ctx context.Context, term terminal) error {
	repo, err := localrepo.Open(ctx, c.Dir)
	if err != nil {
		return err
	}
	// This comes first, as it may be why the range is empty.
	if err := noteUncommitted(ctx, term.err, repo); err != nil {
		return err
	}
	commits, err := repo.Range(ctx, c.Range)
	if err != nil {
		return err
	}
	name, flags := cmp.Or(c.Repo, repo.Name(ctx)), localFlags{JSON: c.JSON, Policy: c.Policy, Data: c.Data}
	workshop, err := flags.open(ctx, false, name)
	if err != nil {
		return err
	}
	fmt.Fprintf(term.err, "%s: %s (%.7s..%.7s, %s)\n", oneLine(name), oneLine(commits.Chosen), commits.Base, commits.Head, english.Plural(commits.Commits, "commit", ""))

	input, err := workshop.input(ctx, term.err, repo, name, commits.Base)
	if err != nil {
		return err
	}
	defer input.Checkout.Close()
	input.Remedy = "Commit a correction, and prove it again."
	result, err := proveCommits(ctx, workshop, input, repo, commits)
	if err != nil {
		return err
	}
	return cmp.Or(flags.show(term.out, result), exitFor(result.Kind))
}

func proveCommits(ctx context.Context, workshop local, input attempt.Input, repo localrepo.Repo, commits localrepo.Range) (proveResult, error) {
	start := time.Now()
	head, err := workshop.Store.Checkout(ctx, repo.Source(), commits.Head)
	if err != nil {
		return proveResult{}, err
	}
	defer head.Close()
	changes, err := input.Checkout.ChangesTo(head)
	if err != nil {
		return proveResult{}, err
	} else if len(changes) == 0 {
		return proveResult{}, fmt.Errorf("%.7s has the same files as %.7s, so there is nothing to prove", commits.Head, commits.Base)
	}
	outcome, err := workshop.Prove(ctx, input, changes)
	if err != nil {
		return proveResult{}, err
	}
	clean := workshop.Redactor.String
	result := proveResult{
		ending: ending{outcome.Kind, clean(outcome.Reason), outcome.Remedy, clean(outcome.Output)},
		Base:   commits.Base, Head: commits.Head, Commits: commits.Commits, Proof: outcome.Proof, Files: outcome.Patch.Files,
		Protected: workshop.Protected(input, changes), Seconds: time.Since(start).Round(time.Millisecond).Seconds(),
	}
	if outcome.Kind == attempt.OverBudget {
		// The service's remedy speaks of the issue.
		result.Remedy = "Raise `limits` in the policy."
	}
	return result, nil
}

// proveResult leaves out the patch, which the person has, and which nothing has searched for secrets.
type proveResult struct {
	ending
	Base      string                  `json:"base"`
	Head      string                  `json:"head"`
	Commits   int                     `json:"commits"`
	Proof     *proof.Proof            `json:"proof,omitempty"`
	Files     []workspace.FileStat    `json:"files,omitempty"`
	Protected []attempt.ProtectedFile `json:"protected,omitempty"`
	Seconds   float64                 `json:"seconds"`
}

func (r proveResult) print(out io.Writer) {
	// These come first, since a dependency that was not installed qualifies all the rest.
	if len(r.Protected) > 0 {
		var text strings.Builder
		text.WriteString("These were accepted. Set-up, the toolchains and the test command come from the base, without them.\n\n")
		for _, file := range r.Protected {
			fmt.Fprintf(&text, "%s: %s. %s\n", oneLine(file.Path), file.Reason, file.Effect)
		}
		section(out, "Protected files", text.String())
	}
	if r.Kind != attempt.Ready {
		why := string(r.Kind)
		if r.Proof != nil {
			why = string(r.Proof.Verdict)
		}
		section(out, "Falls short: "+why, r.cause())
	}
	if r.Proof != nil {
		if r.Proof.Verdict != proof.Failing {
			section(out, fmt.Sprintf("%.7s..%.7s", r.Base, r.Head), report.Verdict(reportOf("", r.Proof, r.Files)))
		}
		printPlaces(out, report.Annotations(*r.Proof))
		printFailures(out, r.Proof.Failures)
	}
	fmt.Fprintf(out, "\n%s · %s\n", english.Plural(r.Commits, "commit", ""), roundedTime(r.Seconds))
}

// printPlaces stands in for a check run's annotations.
func printPlaces(out io.Writer, notes []report.Annotation) {
	var text strings.Builder
	for _, note := range notes {
		fmt.Fprintf(&text, "%s:%d: %s\n", oneLine(note.Path), note.Line, note.Message)
	}
	if len(notes) > 0 {
		section(out, "Where to look", text.String())
	}
}
