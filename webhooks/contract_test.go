//go:build contract

package webhooks

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/fakehub/contract"
	"github.com/draftproof/draftproof/internal/store"
)

const (
	where   = `sender.login sender.type repository.id repository.full_name `
	onIssue = where + `issue.number issue.title issue.user.login issue.updated_at `
	onPull  = where + `pull_request.number pull_request.head.ref pull_request.head.sha pull_request.updated_at `
	written = `comment.id comment.body comment.created_at `
)

// needed lists what a job reads from each kind of event that GitHub has an example of.
var needed = map[store.EventKind]string{
	store.IssueLabeled:     onIssue + `label.name issue.body`,
	store.IssueUnlabeled:   onIssue + `label.name`,
	store.IssueClosed:      onIssue,
	store.IssueDeleted:     onIssue,
	store.IssueTransferred: onIssue + `changes.new_issue.number changes.new_repository.id`,
	store.Commented:        onIssue + written + `issue.state`,
	store.CommentedInline:  onPull + written + `comment.original_commit_id`,
	store.Reviewed:         onPull + `review.id review.state review.submitted_at review.commit_id`,
	store.PullReady:        onPull,
	store.PullPushed:       onPull,
	store.PullClosed:       onPull,
	store.CIFinished: where + `workflow_run.id workflow_run.conclusion
		workflow_run.head_branch workflow_run.head_sha workflow_run.head_repository.id`,
	store.Pushed: where + `ref repository.default_branch`,

	store.Installed:             `installation.id repositories.0.id repositories.0.full_name`,
	store.Uninstalled:           `installation.id`,
	store.Suspended:             `installation.id`,
	store.Unsuspended:           `installation.id`,
	store.RepositoriesAdded:     `installation.id repositories_added.0.id repositories_added.0.full_name`,
	store.RepositoriesRemoved:   `installation.id repositories_removed.0.id repositories_removed.0.full_name`,
	store.RepositoryRenamed:     where + `changes.repository.name.from`,
	store.RepositoryTransferred: where,
	store.RepositoryDeleted:     where,
}

// concerningUs changes an example, none of which is about our work, into one that is.
func concerningUs(event store.Event) store.Event {
	event.Pull.Head.Ref, event.WorkflowRun.HeadBranch = "draftproof/issue-1", "draftproof/issue-1"
	event.Comment.Body, event.WorkflowRun.Conclusion = "/draftproof retry", "failure"
	event.Ref, event.Commits = "refs/heads/"+event.Repository.DefaultBranch, []store.Commit{{ID: "held"}}
	return event
}

func TestGitHubsExamplePayloads(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(contract.Dir(t), "webhooks", "*.json"))
	check(t, err)
	e := newEdge(t)
	h := Intake{Config{DB: e.owner, HoldsCI: app.CarriesHold, Label: func(string) string { return "bug" }}}
	seen := map[store.EventKind]bool{}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			body, err := os.ReadFile(file)
			check(t, err)
			// Files are named EVENT.ACTION[.VARIANT].json.
			parts := strings.Split(filepath.Base(file), ".")
			event, err := h.decode(parts[0], body)
			check(t, err)
			if want := strings.TrimSuffix(parts[0]+"."+parts[1], ".none"); string(event.Kind) != want {
				t.Errorf("decoded as %s, want %s", event.Kind, want)
			}
			if want := gjson.GetBytes(body, "installation.id").Int(); event.Installation.ID != want {
				t.Errorf("installation %d, want %d", event.Installation.ID, want)
			}
			seen[event.Kind] = true

			stored, err := json.Marshal(event)
			check(t, err)
			for path := range strings.FieldsSeq(needed[event.Kind]) {
				if got, want := gjson.GetBytes(stored, path).String(), gjson.GetBytes(body, path).String(); got != want || want == "" {
					t.Errorf("%s is %q, sent as %q", path, got, want)
				}
			}

			// As they stand, only the examples about an installation or a whole repository concern us.
			isAccess := strings.HasPrefix(parts[0], "installation") || parts[0] == "repository"
			answer := e.send(delivery(parts[0], filepath.Base(file), string(body))).Body.String()
			if ignored := answer == "ignored\n"; ignored == (isAccess && needed[event.Kind] != "") {
				t.Errorf("answered %q", answer)
			}

			e.addRun(event.Repository.ID, event.Issue.Number, false)
			matters, err := h.Matters(t.Context(), concerningUs(event))
			check(t, err)
			if got, want := mayMatter(parts[0]) && matters, needed[event.Kind] != ""; got != want {
				t.Errorf("acted on: %t, want %t", got, want)
			}
			e.exec(`DELETE FROM runs`)
		})
	}
	for kind := range needed {
		if !seen[kind] {
			t.Errorf("no example of %s", kind)
		}
	}
}
