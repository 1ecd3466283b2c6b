package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/eval"
	"github.com/draftproof/draftproof/internal/localrepo"
)

type tryCommand struct {
	Dir       string `arg:"" optional:"" default:"." help:"A git repository, or a folder in one."`
	Issue     string `xor:"issue" placeholder:"TEXT" help:"The issue. Its first line is the title."`
	IssueFile string `xor:"issue" placeholder:"FILE" help:"Holds the issue; - is standard input."`
	Ref       string `default:"HEAD" help:"The commit to start from. Uncommitted changes are never included."`
	Repo      string `placeholder:"OWNER/NAME" help:"The repository's name in the policy, if not that of its remote origin."`

	Patch    string `xor:"patch-dry,patch-base" placeholder:"FILE" help:"Write the exact patch here."`
	Apply    bool   `xor:"mode" help:"Apply the patch to the working tree, if its verdict would get a pull request."`
	DryRun   bool   `xor:"mode,patch-dry" help:"Show what was detected and what would run. Needs no model and runs nothing."`
	BaseOnly bool   `xor:"mode,patch-base" help:"Set up and run the commit's own tests. Needs no model."`

	Local localFlags `embed:""`
}

func (tryCommand) Help() string {
	return "Exit status: 0, the change would get a pull request; 3, it would not, or with --base-only some tests fail; " +
		"4, the repository cannot be set up or tested; 5, a guard halted the model; 1, any other fault; 2, wrong usage."
}

func (c tryCommand) needsModel() bool { return !c.DryRun && !c.BaseOnly }

// Validate is called by the parser.
func (c tryCommand) Validate() error {
	if c.needsModel() && c.Issue == "" && c.IssueFile == "" {
		return errors.New("give the issue with --issue or --issue-file, or use --dry-run or --base-only, which need none")
	}
	if c.Patch == "-" {
		return errors.New("--patch must name a file: for a pipe, use --json")
	}
	return checkRepoFlag(c.Repo)
}

func (c tryCommand) Run(ctx context.Context, term terminal) error {
	repo, err := localrepo.Open(ctx, c.Dir)
	if err != nil {
		return err
	}
	if c.Apply && repo.WorkTree == "" {
		return fmt.Errorf("%s has no working tree for --apply: use --patch FILE", c.Dir)
	}
	commit, err := repo.Commit(ctx, c.Ref)
	if err != nil {
		return err
	}
	name := cmp.Or(c.Repo, repo.Name(ctx))
	var task agent.Task
	if c.needsModel() {
		if task, err = c.readIssue(name); err != nil {
			return err
		}
	}
	workshop, err := c.Local.open(ctx, c.needsModel(), name)
	if err != nil {
		return err
	}

	fmt.Fprintf(term.err, "%s at %.7s\n", oneLine(name), commit)
	if err := noteUncommitted(ctx, term.err, repo); err != nil {
		return err
	}
	input, err := workshop.input(ctx, term.err, repo, name, commit)
	if err != nil {
		return err
	}
	defer input.Checkout.Close()
	input.Task = task
	switch {
	case c.DryRun:
		return c.showPlan(term.out, workshop, input)
	case c.BaseOnly:
		return c.testBase(ctx, term.out, workshop, input)
	}
	return c.attempt(ctx, term, workshop, input, repo)
}

const maxIssueFile = 1 << 20

func (c tryCommand) readIssue(repository string) (agent.Task, error) {
	var source io.Reader = strings.NewReader(c.Issue)
	if c.IssueFile == "-" {
		source = os.Stdin
	} else if c.IssueFile != "" {
		file, err := os.Open(c.IssueFile)
		if err != nil {
			return agent.Task{}, fmt.Errorf("--issue-file must name a file that can be read: %w", err)
		}
		defer file.Close()
		source = file
	}
	text, err := io.ReadAll(io.LimitReader(source, maxIssueFile+1))
	title, body := eval.SplitIssue(strings.TrimPrefix(string(text), "\uFEFF"))
	switch {
	case err != nil:
		err = fmt.Errorf("--issue-file must name a file that can be read: %w", err)
	case len(text) > maxIssueFile:
		err = fmt.Errorf("the issue is longer than %d MiB: shorten it", maxIssueFile>>20)
	case !utf8.Valid(text):
		err = errors.New("the issue is not UTF-8 text: save it as that")
	case title == "":
		err = errors.New("the issue is empty: give it a title on its first line")
	}
	return eval.LocalTask(repository, title, body), err
}

func (c tryCommand) attempt(ctx context.Context, term terminal, workshop local, input attempt.Input, repo localrepo.Repo) error {
	if c.Patch != "" {
		// A path that cannot be written is found before the model is paid, and no older patch is left there.
		if err := os.WriteFile(c.Patch, nil, 0o644); err != nil {
			return fmt.Errorf("--patch must name a file that can be written: %w", err)
		}
	}
	start := time.Now()
	outcome, err := workshop.Run(ctx, input)
	if err != nil {
		return err
	}
	result := newTryResult(outcome, input.Checkout.Commit, time.Since(start), workshop.Redactor)

	var problems []error
	if c.Patch != "" {
		problems = append(problems, os.WriteFile(c.Patch, outcome.Patch.Diff, 0o644))
	}
	if c.Apply && outcome.Kind == attempt.Ready {
		err := repo.Apply(ctx, outcome.Patch.Diff)
		if result.Applied = err == nil; err != nil {
			problems = append(problems, fmt.Errorf("the patch does not apply to the working tree, which is unchanged: %w", err))
		}
	}
	if err := errors.Join(append(problems, c.Local.show(term.out, result))...); err != nil {
		return err
	}
	if result.Applied {
		fmt.Fprintln(term.err, "Applied to the working tree.")
	} else if c.Apply {
		fmt.Fprintln(term.err, "Nothing was applied, as this would get no pull request.")
	}
	return exitFor(outcome.Kind)
}

func exitFor(ending attempt.Kind) error {
	switch ending {
	case attempt.Ready:
		return nil
	case attempt.Refused:
		return exitCannotTest
	case attempt.Halted:
		return exitHalted
	case attempt.Errored:
		return exitFault
	default:
		return exitFallsShort
	}
}
