package jobs

import (
	"cmp"
	"context"
	"time"

	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/report"
	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/internal/workspace"
)

// reportOf is the one way from a run to words on GitHub, so it is where they lose their secrets.
// The proof has lost its own already.
func (w *Workers) reportOf(run store.Run, outcome outcome) report.Run {
	clean := w.Audit.Redactor.String
	cleanEach := func(texts []string) (cleaned []string) {
		for _, text := range texts {
			cleaned = append(cleaned, clean(text))
		}
		return cleaned
	}
	text := report.Run{
		ID: run.ID, Issue: run.Issue, Requester: run.Requester, Label: w.Policy.For(run.Repository).Label,
		Kind: string(run.Kind), State: string(run.State), Awaits: string(run.Awaits), CI: string(run.CI), FollowUp: run.FollowUp, Rebases: run.Rebases,
		Branch: run.Branch, BranchURL: run.BranchURL, Pull: run.PullNumber,
		Base: run.BaseBranch, BaseCommit: run.BaseCommit, Commit: cmp.Or(run.CodeCommit, run.StartCommit),
		Reason: clean(outcome.Reason), Remedy: clean(outcome.Remedy), Output: clean(outcome.Output),
		Title: clean(outcome.Title), Summary: clean(outcome.Summary), Question: clean(outcome.Question), Plan: clean(outcome.Plan),
		Unheld: cleanEach(outcome.Unheld), Conflicts: cleanEach(outcome.Conflicts), Proof: outcome.Proof, Receipt: string(run.Receipt), Erased: run.ErasedAt != nil,
		Duration: time.Since(run.CreatedAt),
	}
	text.Dependency = w.dependencyOf(outcome.Request)
	for _, suggestion := range outcome.Suggestions {
		text.Suggestions = append(text.Suggestions, report.Suggestion{Path: clean(suggestion.Path), Diff: clean(suggestion.Diff)})
	}
	text.OtherBase, text.MissingLabels, text.Unknown = outcome.OtherBase, cleanEach(outcome.MissingLabels), outcome.Unknown
	for _, image := range outcome.Unread {
		text.Unread = append(text.Unread, report.UnreadImage{Address: clean(image.Address), Why: image.Why})
	}
	if run.EndedAt != nil {
		text.Duration = run.EndedAt.Sub(run.CreatedAt)
	}
	return w.showing(text, outcome.Patch)
}

// commentOf has the change of this round alone. What others wrote is on the branch, and may be in hidden files.
func (w *Workers) commentOf(run store.Run, outcome outcome) report.Run {
	text := w.reportOf(run, outcome)
	if run.FollowUp {
		return w.showing(text, outcome.Round)
	}
	return text
}

func (w *Workers) showing(text report.Run, patch workspace.Patch) report.Run {
	text.Diff, text.Files, text.Added, text.Removed = w.Audit.Redactor.String(string(patch.Diff)), len(patch.Files), 0, 0
	for _, file := range patch.Files {
		text.Added, text.Removed = text.Added+file.Added, text.Removed+file.Removed
	}
	return text
}

// conventionalReport adds the base's pull request template and commit style.
func (r *run) conventionalReport(ctx context.Context) (report.Run, error) {
	text, err := withCost(ctx, store.New(r.DB), r.reportOf(r.row, r.outcome))
	if err != nil {
		return text, err
	}
	var task agent.Task
	if err := decode(r.row.Task, &task); err != nil {
		return text, err
	}
	base, err := r.checkOut(ctx, r.row.BaseCommit)
	if err != nil {
		return text, err
	}
	// A link could lead to a hidden file.
	var files []string
	for _, entry := range base.Entries {
		if entry.Mode == gittree.Regular || entry.Mode == gittree.Executable {
			files = append(files, entry.Path)
		}
	}
	// Having no template, or one that cannot be read, leaves the usual text.
	template, _ := base.ReadFile(report.FindTemplate(files))
	text.Template, text.Subjects = r.Audit.Text(string(template)), task.Subjects
	house, err := r.houseRules(ctx)
	text.KeepTitle = house.TitlePattern != nil
	return text, err
}
