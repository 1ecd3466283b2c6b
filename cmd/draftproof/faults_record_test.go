package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/draftproof/draftproof/internal/fakehub"
)

// recordedAs names the audit action under which each of GitHub's operations writes.
var recordedAs = map[string]string{
	"git/create-blob": "commit.create", "git/create-tree": "commit.create", "git/create-commit": "commit.create",
	"git/create-ref": "branch.create", fakehub.OperationGraphQL: "branch.move",
	"pulls/create": "pull.create", "pulls/update": "pull.edit", "pulls/request-reviewers": "review.request", "checks/create": "check.create",
	"issues/create-comment": "comment.create", "issues/update-comment": "comment.edit", "reactions/create-for-issue-comment": "comment.react",
	"pulls/create-reply-for-review-comment": "thread.reply",
	"issues/delete-comment":                 "comment.delete", "pulls/delete-review-comment": "comment.delete",
}

// effect is one thing done to one subject: a branch, a commit, or the number or id in the request's path.
type effect struct {
	Repository      int64
	Action, Subject string
}

var lastNumber = regexp.MustCompile(`/(\d+)(?:/[a-z_]+)?$`)

func effectOf(request fakehub.Request) effect {
	var body struct {
		Ref, Head string
		HeadSHA   string `json:"head_sha"`
		Variables struct {
			Input struct{ RefUpdates []struct{ Name string } }
		}
	}
	_ = json.Unmarshal([]byte(request.Body), &body) // a deletion has none
	subject := cmp.Or(body.Ref, body.Head, body.HeadSHA)
	if updates := body.Variables.Input.RefUpdates; len(updates) > 0 {
		subject = updates[0].Name
	} else if number := lastNumber.FindStringSubmatch(request.Path); number != nil {
		subject = number[1]
	}
	return effect{request.RepositoryID, cmp.Or(recordedAs[request.Operation], request.Operation), strings.TrimPrefix(subject, "refs/heads/")}
}

type effectRow struct {
	Repository               int64
	Action, Subject, Outcome string
	Found                    bool
	At                       time.Time
}

const effectRows = `
SELECT (detail ->> 'repository_id')::bigint, action, coalesce(CASE
	WHEN action IN ('branch.create', 'branch.move', 'pull.create') THEN detail ->> 'branch'
	WHEN action IN ('comment.edit', 'comment.react', 'comment.delete') THEN detail ->> 'comment_id'
	WHEN action = 'check.create' THEN detail ->> 'commit'
	ELSE coalesce(detail ->> 'thread', detail ->> 'pull', detail ->> 'issue') END, ''), outcome, detail ? 'found', at
FROM audit_log WHERE action = ANY($1) ORDER BY at`

// checkRecord verifies the audit log, and compares it both ways with what GitHub saw.
func (c *campaign) checkRecord() {
	var verified string
	c.until("the log is sealed", func() bool {
		verified, _ = c.cli("audit", "verify")
		return !strings.Contains(verified, "is intact") || strings.Contains(verified, "Not yet sealed: 0.")
	})
	// Each process may have kept a checkpoint of its own.
	for _, m := range c.members() {
		if output, code := c.cli("audit", "verify", "--data-dir", m.dataDir); code != 0 {
			c.t.Errorf("with the data of %s: %s", m.name, output)
		}
	}

	var actions []string
	for _, action := range recordedAs {
		actions = append(actions, action)
	}
	rows, intents := selectAll[effectRow](c, effectRows, actions), map[effect][]time.Time{}
	for _, row := range rows {
		if key := (effect{row.Repository, row.Action, row.Subject}); row.Outcome == "intent" {
			intents[key] = append(intents[key], row.At)
		}
	}
	writes := slices.DeleteFunc(c.hub.Requests(), func(request fakehub.Request) bool { return !request.Write })
	slices.SortFunc(writes, func(a, b fakehub.Request) int { return a.Arrived.Compare(b.Arrived) })
	served, removed := map[effect][]time.Time{}, 0
	for _, write := range writes {
		key := effectOf(write)
		if len(intents[key]) == 0 || intents[key][0].After(write.Arrived) {
			c.t.Errorf("%s %s has no earlier intent: %v", write.Method, write.Path, key)
		} else if key.Action != "commit.create" { // whose one intent covers blobs, a tree and their retries
			intents[key] = intents[key][1:]
		}
		if write.Served && (key.Action != "commit.create" || write.Operation == "git/create-commit") {
			served[key] = append(served[key], write.Arrived)
		}
		if write.Served && key.Action == "comment.delete" {
			removed++
		}
	}
	claimed, done := map[effect]int{}, 0
	for _, row := range rows {
		key := effect{row.Repository, row.Action, row.Subject}
		if row.Outcome != "done" {
			continue
		}
		// A write that was found by looking may be found again; any other row has a write to itself.
		nth := 0
		if done++; !row.Found {
			nth = claimed[key]
			claimed[key]++
		}
		if nth >= len(served[key]) || served[key][nth].After(row.At) {
			c.t.Errorf("the log says that %v was done, and GitHub saw no such write", key)
		}
	}
	c.t.Logf("record: %s rows; %d writes compared with their intents, and %d done rows with their writes; %d doubled comments removed; %s",
		c.value(`SELECT count(*) FROM audit_log`), len(writes), done, removed, c.doubledChecks())
}

// doubledChecks are reported only: GitHub cannot delete a check run, and shows the latest of a name.
func (c *campaign) doubledChecks() string {
	doubled := 0
	for _, repo := range c.repos {
		seen := map[string]bool{}
		for _, check := range repo.Checks() {
			if seen[check.SHA+check.ExternalID] {
				doubled++
			}
			seen[check.SHA+check.ExternalID] = true
		}
	}
	return fmt.Sprint(doubled, " check runs doubled")
}
