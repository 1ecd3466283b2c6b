package fakehub

import (
	"fmt"
	"regexp"
	"strings"
)

// Merge merges a pull request that is no draft, by the method merge, squash or
// rebase and with GitHub's default message. It closes the issues that the body
// says it fixes, and leaves the branch.
func (r *Repo) Merge(actor string, pullNumber int, method string) error {
	return r.actOnOpenPull(pullNumber, func(p *pull) error {
		if p.draft {
			return fmt.Errorf("pull request %d is still a draft; call MarkReady first", pullNumber)
		}
		merged, err := p.mergeBy(actor, method)
		if err != nil {
			return fmt.Errorf("merge pull request %d: %w", pullNumber, err)
		}
		push, err := r.planPush(p.base, merged.sha)
		if err != nil {
			return err
		}
		p.mergedBy, p.mergeCommit = actor, merged.sha
		p.close(actor)
		if p.base == r.defaultBranch {
			p.closeFixedIssues(actor)
		}
		return r.applyPush(actor, push)
	})
}

func (p *pull) mergeBy(actor, method string) (commit, error) {
	g, h := p.repo.git, p.repo.hub
	base, _ := p.repo.resolve(p.base)
	head := p.headSHA()
	commits, err := g.commitsIn("--no-merges", base.sha+".."+head)
	if err != nil {
		return commit{}, err
	}
	made := commit{parents: []string{base.sha}, author: h.person(actor), committer: h.webFlow(), verified: true}
	switch method {
	case "merge":
		made.parents = append(made.parents, head)
		made.message = fmt.Sprintf("Merge pull request #%d from %s/%s\n\n%s", p.Number, p.repo.installation.account, p.head, p.title)
	case "squash":
		made.author, made.message = h.person(p.author), p.squashMessage(commits)
	case "rebase":
		return p.repo.rebase(actor, commits, base)
	default:
		return commit{}, fmt.Errorf("the method is merge, squash or rebase, not %q", method)
	}
	if made.tree, err = g.mergedTree(base.sha, head); err != nil {
		return commit{}, err
	}
	return g.writeCommit(made)
}

func (p *pull) squashMessage(commits []commit) string {
	if len(commits) == 1 {
		subject, body, _ := strings.Cut(commits[0].message, "\n")
		return fmt.Sprintf("%s (#%d)\n%s", subject, p.Number, body)
	}
	parts := []string{fmt.Sprintf("%s (#%d)", p.title, p.Number)}
	for _, c := range commits {
		parts = append(parts, "* "+strings.TrimSpace(c.message))
	}
	return strings.Join(parts, "\n\n")
}

// rebase copies the commits and, as GitHub does, drops those that were empty to begin with.
func (r *Repo) rebase(actor string, commits []commit, onto commit) (commit, error) {
	for _, c := range commits {
		if parent, _ := r.git.commit(c.parents[0]); parent.tree == c.tree {
			continue
		}
		r.hub.tick()
		committer := r.hub.person(actor)
		// Before 2.40 git takes no merge base, so a sibling of the commit supplies it.
		sibling, err := r.git.writeCommit(commit{tree: onto.tree, parents: c.parents, author: committer, committer: committer})
		if err != nil {
			return commit{}, err
		}
		tree, err := r.git.mergedTree(sibling.sha, c.sha)
		if err != nil {
			return commit{}, err
		}
		onto, err = r.git.writeCommit(commit{tree: tree, parents: []string{onto.sha}, message: c.message, author: c.author, committer: committer})
		if err != nil {
			return commit{}, err
		}
	}
	return onto, nil
}

func (g *bareRepo) mergedTree(ours, theirs string) (string, error) {
	tree, err := g.run(nil, "merge-tree", "--write-tree", ours, theirs)
	if err != nil {
		return "", fmt.Errorf("the branches conflict: %w", err)
	}
	return tree, nil
}

func (p *pull) closeFixedIssues(actor string) {
	keywords := regexp.MustCompile(`(?i)\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +#(\d+)\b`)
	for _, match := range keywords.FindAllStringSubmatch(p.body, -1) {
		if issue := p.repo.issue(number(match[1])); issue != nil && issue.pull == nil && issue.open() && !issue.gone {
			issue.close(actor)
		}
	}
}
