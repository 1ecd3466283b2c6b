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

	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/localrepo"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/receipt"
)

type verifyCommand struct {
	File           string `arg:"" help:"A receipt, or a pull request's body as Markdown or JSON; - is standard input."`
	Key            string `required:"" placeholder:"FILE" help:"The service's public keys, as 'draftproof keys' prints them."`
	Clone          string `default:"." placeholder:"FOLDER" help:"A clone of the repository; by default, the one you are in."`
	Rev            string `default:"HEAD" help:"The commit, branch or tag that must have the receipt's tree."`
	Repo           string `placeholder:"OWNER/NAME" help:"The repository that the receipt must name."`
	IssueFile      string `placeholder:"FILE" help:"The issue's text, which must be what was worked from."`
	Require        string `enum:",proven,passing,tests-changed,untested" default:"" help:"The least verdict to accept: proven, passing, tests-changed or untested. Failing never is."`
	SaveCheckpoint string `placeholder:"FILE" help:"Write the receipt's checkpoint there, for 'audit verify --checkpoint'."`
	JSON           bool   `name:"json" help:"Print the verified facts as JSON."`
}

// verification is what held. Commit is the revision's.
type verification struct {
	receipt.Receipt
	Repository   string `json:"repository"`
	Tree         string `json:"tree"`
	Commit       string `json:"commit"`
	Key          string `json:"key"`
	LogSize      int64  `json:"logSize"`
	BaseChecked  bool   `json:"baseChecked"`
	IssueChecked bool   `json:"issueChecked"`
}

func (c verifyCommand) Run(ctx context.Context, term terminal) error {
	v, err := c.verify(ctx)
	if err != nil {
		return fmt.Errorf("not verified: %w", err)
	}
	if c.SaveCheckpoint != "" {
		if err := os.WriteFile(c.SaveCheckpoint, []byte(v.Checkpoint), 0o644); err != nil {
			return fmt.Errorf("--save-checkpoint must name a file that can be written: %w", err)
		}
	}
	if c.JSON {
		err = inert.WriteJSON(term.out, v)
	} else {
		_, err = fmt.Fprint(term.out, inert.Terminal(v.text()))
	}
	given := proof.Proof{Verdict: proof.Verdict(v.Verdict)}
	if err == nil && (given.Verdict == proof.Failing || c.Require != "" && !given.Meets(proof.Verdict(c.Require))) {
		fmt.Fprintf(term.err, "draftproof: the receipt is genuine, but its verdict is %s\n", inert.Terminal(v.Verdict))
		return exitFallsShort
	}
	return err
}

func (c verifyCommand) verify(ctx context.Context) (v verification, err error) {
	if c.File == "-" && c.IssueFile == "-" {
		return v, errors.New("only one of the receipt and --issue-file can be standard input")
	}
	opened, err := c.open()
	if err != nil {
		return v, err
	}
	v = verification{Receipt: opened.Receipt, Repository: opened.Repository, Tree: opened.Tree, Key: opened.KeyID, LogSize: opened.Log.Size}
	if c.Repo != "" && !strings.EqualFold(c.Repo, v.Repository) {
		return v, fmt.Errorf("the receipt is for %s, not %s", v.Repository, c.Repo)
	}
	clone, err := localrepo.Open(ctx, c.Clone)
	if err != nil {
		return v, fmt.Errorf("--clone: %w", err)
	}
	if v.Commit, v.BaseChecked, err = opened.CheckClone(ctx, clone, c.Rev); err != nil {
		return v, err
	}
	if v.IssueChecked = c.IssueFile != ""; v.IssueChecked {
		err = readInput(c.IssueFile, opened.CheckIssue)
	}
	return v, err
}

func (c verifyCommand) open() (opened receipt.Verified, err error) {
	keys, err := readPublicKeys(c.Key)
	if err != nil {
		return opened, err
	}
	err = readInput(c.File, func(file io.Reader) error {
		envelope, err := receipt.Find(file)
		if err == nil {
			opened, err = receipt.Open(envelope, keys)
		}
		return err
	})
	return opened, err
}

func (v verification) text() string {
	base, issue := "in its history", "it matches"
	if !v.BaseChecked {
		base = "not checked: the clone is too shallow"
	}
	if !v.IssueChecked {
		issue = "not checked: add --issue-file"
	}
	verdict := v.Verdict
	if v.Evidence != nil {
		verdict += "\nEvidence    " + v.Evidence.String()
	}
	return fmt.Sprintf(`Verified: commit %.12s has the tree that this receipt is for.

Verdict     %s
Tree        %s
Base        %s (%s)
Issue       %s, requested by %s
Issue text  %s (%s)
Run         %d (%s), for %s
Model       %s
Policy      %s
Record      row %d, under a checkpoint of %d rows
Signed      %s, by %s
`, v.Commit, verdict, v.Tree, v.BaseCommit, base, issueName(v.Repository, v.Issue), v.RequestedBy, cmp.Or(v.IssueSHA256, "erased"), issue,
		v.Run, v.RunKind, v.RunBy, strings.Join(v.Models, ", "), v.PolicySHA256, v.ProofRow, v.LogSize, v.IssuedAt.Format(time.RFC3339), v.Key)
}

// readInput takes - for standard input, and puts the file's name before what read finds wrong.
func readInput(name string, read func(io.Reader) error) error {
	file := os.Stdin
	if name == "-" {
		name = "standard input"
	} else {
		var err error
		if file, err = os.Open(name); err != nil {
			return err
		}
		defer file.Close()
	}
	if err := read(file); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
