package jobs

import (
	"context"

	"github.com/draftproof/draftproof/internal/command"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

// restsOnEditedText reports whether obeying would take words that the sender may never have seen. Polling finds only
// the text of now, and anyone with write access can edit a comment, as the author can an issue.
func (d *delivery) restsOnEditedText(verb command.Verb) bool {
	readsIssue := verb != command.Stop && verb != command.Help && verb != command.CI
	return d.event.Edited == store.EditedWords || d.event.Edited == store.EditedIssue && readsIssue
}

func (d *delivery) refuseEdited(ctx context.Context) error {
	reason, remedy := "That comment or review was edited before Draftproof read it, so nothing was done.", "Post it again."
	switch {
	case d.event.Kind == store.IssueLabeled:
		reason, remedy = "The issue was edited after it was labelled, so nothing was started.", "Read it as it is now, then remove the label and add it again."
	case d.event.Edited == store.EditedIssue:
		reason, remedy = "The issue was edited after that comment, so nothing was started.", "Read it as it is now, then post the comment again."
	}
	err := d.record(ctx, record.Action{
		Name: record.RequestQueued, Outcome: record.Refused, Detail: map[string]any{"delivery": d.guid, "reason": reason},
	})
	if err != nil {
		return err
	}
	return d.note(ctx, reason, remedy)
}
