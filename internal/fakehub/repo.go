package fakehub

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Seed is a new repository's content. With neither Files nor From it is empty.
type Seed struct {
	// DefaultBranch is "main" by default.
	DefaultBranch string
	// Files are committed on top of From, if that is given too.
	Files map[string]string
	// From is a local repository, of which Commit (a full id or a ref; HEAD by
	// default) is copied without its history.
	From, Commit string
	// Labels are those that it has from the start.
	Labels []string
}

// Repo is a private repository on which the App is installed.
type Repo struct {
	ID, InstallationID int64
	// Dir is the bare git repository.
	Dir string

	hub                *Hub
	git                *bareRepo
	installation       *installation
	name               string
	defaultBranch      string
	createdAt          time.Time
	archived, noDrafts bool
	roles              map[string]string // by login in lower case
	rulesets           []ruleset
	classicProtection  []string // branches
	issues             []*Issue // pull requests too; number N is at N-1
	labels             []string
	checks             []check
	ciRuns             []string
	removed, deleted   bool              // removed: from the installation
	firstBranch        map[string]string // by commit
	workflowRuns       []int64
	finishedRuns       []object
	activity           []object
	jobs               []job
	lfs                map[string]string // content by SHA-256
}

// CreateRepo makes OWNER/NAME and installs the App on its owner.
func (h *Hub) CreateRepo(fullName string, seed Seed) (*Repo, error) {
	dir, err := os.MkdirTemp(h.config.Dir, "*.git")
	if err != nil {
		return nil, err
	}
	r := &Repo{
		Dir: dir, hub: h, defaultBranch: cmp.Or(seed.DefaultBranch, "main"), roles: map[string]string{}, firstBranch: map[string]string{},
		git: &bareRepo{program: h.gitPath, dir: dir, commits: map[string]commit{}}, labels: slices.Clone(seed.Labels),
	}
	if err = r.seed(seed); err == nil {
		err = h.act(func() error {
			owner, name, _ := strings.Cut(fullName, "/")
			if err := r.takeName(owner, name); err != nil {
				return err
			}
			r.ID, r.createdAt = h.nextID(), h.clock
			h.reposByID[r.ID] = r
			r.install(owner)
			return nil
		})
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("create %s: %w", fullName, err), os.RemoveAll(dir))
	}
	return r, nil
}

func (r *Repo) seed(seed Seed) error {
	if _, err := r.git.run(nil, "init", "--bare", "--template=", "--initial-branch="+r.defaultBranch); err != nil {
		return err
	}
	var head string
	var err error
	if seed.From != "" {
		if _, err = r.git.run(nil, "fetch", "--depth=1", "--no-tags", "--", seed.From, cmp.Or(seed.Commit, "HEAD")); err != nil {
			return err
		}
		if head, err = r.git.run(nil, "rev-parse", "FETCH_HEAD^{commit}"); err != nil {
			return err
		}
	}
	if len(seed.Files) > 0 {
		var author person
		r.configure(func() { author = r.hub.person("maintainer") })
		if head, err = r.git.commitFiles(author, head, "Add files", seed.Files); err != nil {
			return err
		}
	}
	if head != "" {
		_, err = r.git.run(nil, "update-ref", headsRef+r.defaultBranch, head)
	}
	return err
}

// takeName leaves a former name leading here, until another repository takes it.
func (r *Repo) takeName(owner, name string) error {
	fullName := owner + "/" + name
	if !regexp.MustCompile(`^[\w-]+/[\w.-]+$`).MatchString(fullName) {
		return fmt.Errorf("%q is not of the form OWNER/NAME", fullName)
	}
	key := strings.ToLower(fullName)
	if other := r.hub.reposByName[key]; other != nil && other != r && !other.deleted && strings.EqualFold(other.fullName(), fullName) {
		return fmt.Errorf("%s already exists", fullName)
	}
	r.name, r.hub.reposByName[key] = name, r
	return nil
}

// Grant gives login a role: read, triage, write, maintain or admin. Any other takes access away.
func (r *Repo) Grant(login, role string) {
	r.configure(func() { r.roles[strings.ToLower(login)] = role })
}

// DisallowDrafts refuses draft pull requests, as some plans do.
func (r *Repo) DisallowDrafts() { r.configure(func() { r.noDrafts = true }) }

// Branches maps each branch to its head.
func (r *Repo) Branches() map[string]string { return r.git.branches() }

// Git runs git in the repository and returns what it printed, less the last
// newline. What it changes sends no webhook. It must not pack the refs.
func (r *Repo) Git(args ...string) (string, error) { return r.git.run(nil, args...) }

func (r *Repo) configure(f func()) {
	r.hub.change(func() {
		r.hub.tick()
		f()
	})
}

// act is a person's write to the repository.
func (r *Repo) act(f func() error) error {
	return r.hub.act(func() error {
		if r.archived || r.deleted {
			return fmt.Errorf("%s is archived or deleted", r.fullName())
		}
		return f()
	})
}

func (r *Repo) fullName() string { return r.installation.account + "/" + r.name }
func (r *Repo) nodeID() string   { return nodeID("R", r.ID) }

func (r *Repo) apiURL(rest ...any) string {
	return r.hub.URL + restPrefix + "/repos/" + r.fullName() + fmt.Sprint(rest...)
}

func (r *Repo) webURL(rest ...any) string {
	return r.hub.URL + "/" + r.fullName() + fmt.Sprint(rest...)
}

func getRepo(c *call) reply { return found(c.repo.json()) }

func (r *Repo) json() object {
	return merge(
		addresses(r.apiURL(), `archive assignees blobs branches collaborators comments commits compare contents contributors
			deployments downloads events forks git_commits git_refs git_tags hooks issue_comment issue_events issues keys labels
			languages merges milestones notifications pulls releases stargazers statuses subscribers subscription tags teams trees`),
		each(r.webURL(".git"), "clone_url git_url ssh_url"),
		each(r.webURL(), "html_url svn_url"),
		each(r.createdAt, "created_at updated_at pushed_at"),
		each(0, "forks forks_count network_count open_issues open_issues_count size stargazers_count subscribers_count watchers watchers_count"),
		each(false, "disabled fork has_discussions has_downloads has_pages has_projects has_wiki"),
		each(nil, "description homepage language license mirror_url"),
		object{
			"id": r.ID, "node_id": r.nodeID(), "name": r.name, "full_name": r.fullName(),
			"owner": r.hub.accountJSON(r.installation.account), "default_branch": r.defaultBranch, "archived": r.archived,
			"private": true, "visibility": "private", "has_issues": true, "topics": []string{},
		},
	)
}

func getPermission(c *call) reply {
	login := c.args[0]
	role, permission := c.repo.access(login)
	user := merge(c.hub.userJSON(login), object{"role_name": role})
	return found(object{"permission": permission, "role_name": role, "user": user})
}

// access gives a login's role and the coarser permission that it reads as.
func (r *Repo) access(login string) (role, permission string) {
	switch role = r.roles[strings.ToLower(login)]; role {
	case "read", "triage":
		return role, "read"
	case "write", "maintain":
		return role, "write"
	case "admin":
		return role, "admin"
	}
	return "", "none"
}

func (r *Repo) association(login string) string {
	if role, _ := r.access(login); role != "" {
		return "COLLABORATOR"
	}
	return "NONE"
}
