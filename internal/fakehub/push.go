package fakehub

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const workflowsDir = ".github/workflows/"

var errNoObject = errors.New("Object does not exist") //nolint:staticcheck // GitHub's wording

// push is the creation, move or deletion of a branch. An absent side is zeroSHA.
type push struct {
	branch, before, after string
	forced                bool
	head                  commit
	added                 []commit // on no branch until now, oldest first
	brought               []commit // not on this branch until now, oldest first
}

// Push commits files to a branch, which starts from the default branch if it
// is new. Rulesets bind only the App.
func (r *Repo) Push(actor, branch string, files map[string]string) (sha string, err error) {
	err = r.act(func() error {
		branches := r.git.branches()
		parent := cmp.Or(branches[branch], branches[r.defaultBranch])
		if sha, err = r.git.commitFiles(r.hub.person(actor), parent, "Update files", files); err != nil {
			return err
		}
		push, err := r.planPush(branch, sha)
		if err != nil {
			return err
		}
		return r.applyPush(actor, push)
	})
	return sha, err
}

// CIRuns lists the pushed heads that would have started CI, as their message
// had no skip marker. The seed was not pushed.
func (r *Repo) CIRuns() []string {
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	return slices.Clone(r.ciRuns)
}

// commitFiles makes a commit on top of parent, or a first one if that is empty.
func (g *bareRepo) commitFiles(author person, parent, message string, files map[string]string) (string, error) {
	made := commit{message: message + "\n", author: author, committer: author}
	base, hasParent := g.commit(parent)
	if hasParent {
		made.parents = []string{parent}
	}
	var err error
	if made.tree, err = g.writeTree(base.tree, regularFiles(files)); err != nil {
		return "", err
	}
	made, err = g.writeCommit(made)
	return made.sha, err
}

func (r *Repo) planPush(branch, after string) (push, error) {
	p := push{branch: branch, before: cmp.Or(r.git.branches()[branch], zeroSHA), after: after}
	if after == zeroSHA {
		return p, nil
	}
	var exists bool
	if p.head, exists = r.git.commit(after); !exists {
		return p, errNoObject
	}
	var err error
	if p.added, err = r.git.commitsIn(after, "--not", "--branches"); err != nil {
		return p, err
	}
	switch {
	case p.before == zeroSHA:
		p.brought = p.added
	case slices.Equal(p.head.parents, []string{p.before}):
		p.brought = []commit{p.head}
	default:
		if p.brought, err = r.git.commitsIn(p.before + ".." + after); err != nil {
			return p, err
		}
		lost, err := r.git.countCommits(after, p.before)
		if err != nil {
			return p, err
		}
		p.forced = lost > 0
	}
	return p, nil
}

// countCommits counts the commits that head has and base lacks.
func (g *bareRepo) countCommits(base, head string) (int64, error) {
	count, err := g.run(nil, "rev-list", "--count", base+".."+head, "--")
	return number(count), err
}

func (r *Repo) applyPush(actor string, p push) error {
	if p.before == p.after {
		return nil
	}
	if _, err := r.git.run(nil, "update-ref", headsRef+p.branch, p.after, p.before); err != nil {
		return fmt.Errorf("the reference cannot be updated: %w", err)
	}
	r.addActivity(actor, p)
	var head any
	if p.after != zeroSHA {
		head = r.pushedCommitJSON(p.head)
		if !skipsCI(p.head.message) {
			r.ciRuns = append(r.ciRuns, p.after)
		}
	}
	commits := []object{}
	for _, c := range p.brought {
		distinct := slices.ContainsFunc(p.added, func(added commit) bool { return added.sha == c.sha })
		commits = append(commits, merge(r.pushedCommitJSON(c), object{"distinct": distinct}))
		r.firstBranch[c.sha] = cmp.Or(r.firstBranch[c.sha], p.branch)
	}
	r.emit("push", actor, object{
		"ref": headsRef + p.branch, "before": p.before, "after": p.after, "base_ref": nil,
		"created": p.before == zeroSHA, "deleted": p.after == zeroSHA, "forced": p.forced,
		"compare": r.webURL("/compare/", p.before, "...", p.after), "commits": commits, "head_commit": head,
		"pusher": object{"name": actor},
		// This event alone gives these times as numbers.
		"repository": merge(r.json(), object{"created_at": r.createdAt.Unix(), "pushed_at": r.hub.clock.Unix()}),
	})
	for _, pull := range r.pulls() {
		if err := pull.follow(actor, p); err != nil {
			return err
		}
	}
	return nil
}

// checkAppPush judges a push by the App, which never has the workflows permission.
func (r *Repo) checkAppPush(p push) error {
	from := p.before
	if from == zeroSHA && len(p.added) > 0 && len(p.added[0].parents) > 0 {
		from = p.added[0].parents[0]
	}
	if from != zeroSHA && p.after != zeroSHA {
		changed, err := r.git.run(nil, "diff-tree", "-r", "--name-only", from, p.after, "--", workflowsDir)
		if err != nil {
			return err
		}
		if path, _, _ := strings.Cut(changed, "\n"); path != "" {
			return fmt.Errorf("refusing to allow a GitHub App to create or update workflow `%s` without `workflows` permission", path)
		}
	}
	return r.checkRules(p)
}

func (r *Repo) pushedCommitJSON(c commit) object {
	return object{
		"id": c.sha, "tree_id": c.tree, "distinct": true, "message": strings.TrimRight(c.message, "\n"),
		"timestamp": c.committer.Date, "url": r.webURL("/commit/", c.sha), "author": c.author, "committer": c.committer,
	}
}

func skipsCI(message string) bool {
	markers := []string{"[skip ci]", "[ci skip]", "[no ci]", "[skip actions]", "[actions skip]", "\nskip-checks:true", "\nskip-checks: true"}
	return slices.ContainsFunc(markers, func(marker string) bool { return strings.Contains(message, marker) })
}
