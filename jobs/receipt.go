package jobs

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/ledger"
	"github.com/draftproof/draftproof/internal/receipt"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

// checkSealing refuses work that could get no receipt. The cause names the operator's files, so only the sealer's alert gives it.
func (r *run) checkSealing(ctx context.Context) error {
	_, err := r.Sealer.Seal(ctx)
	if _, stopped := errors.AsType[*ledger.Contradiction](err); stopped {
		return &app.Refusal{
			Reason: "Draftproof's audit record is not being sealed, so no pull request can get its receipt.",
			Remedy: "Ask the operator to run `draftproof doctor`.",
		}
	}
	return err
}

// issueReceipt signs for the run's proof, once. It comes before the push, so that the text that tells of the push can carry it.
func (r *run) issueReceipt(ctx context.Context) error {
	if r.row.Receipt != nil {
		return nil
	}
	rules, err := json.Marshal(r.rules)
	if err != nil {
		return err
	}
	rules = r.Audit.Redactor.Bytes(rules)
	facts, err := r.receiptFacts(ctx)
	if err != nil {
		return fmt.Errorf("gather the receipt's facts: %w", err)
	}
	checkpoint, err := r.Sealer.Seal(ctx)
	if err != nil {
		return fmt.Errorf("seal the record for the receipt: %w", err)
	}
	facts.Checkpoint, facts.PolicySHA256 = string(checkpoint.Note), fmt.Sprintf("%x", sha256.Sum256(rules))
	envelope, err := facts.Sign(r.Sealer.Keys)
	if err != nil {
		return err
	}
	issued := record.Action{Name: record.ReceiptIssue, Outcome: record.Done, Content: rules, Detail: map[string]any{
		"tree": facts.Tree, "verdict": facts.Verdict, "proof_row": facts.ProofRow, "checkpoint_size": checkpoint.Size,
		"policy_sha256": facts.PolicySHA256, "receipt_sha256": fmt.Sprintf("%x", sha256.Sum256(envelope)),
	}}
	return r.update(ctx, func(tx pgx.Tx, queries *store.Queries) (store.Run, error) {
		if err := r.Audit.Append(ctx, tx, scopeOf(r.row), issued); err != nil {
			return store.Run{}, err
		}
		return queries.SaveReceipt(ctx, r.row.ID, envelope)
	})
}

func (r *run) receiptFacts(ctx context.Context) (facts receipt.Receipt, err error) {
	row, queries := r.row, store.New(r.DB)
	facts = receipt.Receipt{
		Repository: row.Repository, RepositoryID: row.RepositoryID, Tree: r.outcome.Proof.Tree, Verdict: r.outcome.verdict(), BaseCommit: row.BaseCommit,
		Issue: row.Issue, Run: row.ID, RunKind: string(row.Kind), RunBy: row.Requester, IssuedAt: time.Now().UTC().Truncate(time.Second),
		Evidence: receipt.EvidenceOf(*r.outcome.Proof),
	}
	facts.ProofRow, err = queries.ProofRow(ctx, store.ProofRowParams{RepositoryID: row.RepositoryID, Issue: row.Issue, Tree: facts.Tree, Verdict: facts.Verdict})
	if err != nil {
		return facts, err
	}
	if facts.Models, err = queries.ModelsOfWork(ctx, row.RepositoryID, row.Branch, row.ID); err != nil {
		return facts, err
	}
	if facts.IssueSHA256, err = issueDigestOf(row); err != nil {
		return facts, err
	}
	if !row.FollowUp {
		facts.RequestedBy, err = r.labeller(ctx)
		return facts, err
	}
	branch, err := queries.GetBranch(ctx, row.RepositoryID, row.Branch)
	if facts.RequestedBy = branch.Requester; err != nil || facts.IssueSHA256 != "" {
		return facts, err
	}
	// This run has not read the issue, so the text is the one that the pull request was made from.
	shown, err := queries.GetRun(ctx, branch.ProofRun)
	if err == nil {
		facts.IssueSHA256, err = issueDigestOf(shown)
	}
	return facts, err
}

// issueDigestOf is empty for a run that has neither a receipt nor the issue's text.
func issueDigestOf(run store.Run) (string, error) {
	if run.Receipt != nil {
		issued, err := receipt.ReadOwn(run.Receipt)
		return issued.IssueSHA256, err
	}
	var task agent.Task
	if err := decode(run.Task, &task); err != nil || task.Title == "" {
		return "", err
	}
	return receipt.IssueDigest(task.Title, task.Body), nil
}
