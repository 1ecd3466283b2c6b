// Package policy parses the operator's policy and a repository's own file, and
// decides, with reasons, what a run may touch and whether CI can be held.
//
// Authority lives with the operator: a repository's file can tighten a decision
// and never loosen one. No decision about a path depends on its letter case or
// Unicode spelling. The package does no I/O.
package policy

import (
	"slices"
	"time"
)

// Rules are what the operator has decided for one repository.
type Rules struct {
	Label        string
	BaseBranches []string // globs; empty admits any default branch
	Allow        []string // empty is the whole repository
	Protect      []string
	Hide         []string
	Show         []string // lifts default hiding only; the files stay protected
	CI           CIMode
	RemoteModel  bool // whether the code may be sent to a model on another host
	// Require is the least verdict that gets a pull request: proven, passing, tests-changed or untested.
	Require      string
	PlanApproval bool // NeedsPlan adds the repository's say
	// DependencyApproval lets a person's approval add a dependency that the model asks for.
	DependencyApproval bool
	Limits             Limits
	Budget             Budget
	Registries         Registries
	// AllPrivate are the private registries of every repository, whose token files this one must not see either.
	AllPrivate []PrivateRegistry
	// Environments are those that the repository may choose from, by name.
	Environments map[string]Environment
	Submodules   []string // globs of OWNER/NAME, in lower case; empty admits none
}

// CIMode says whether a push may start the repository's CI at once.
type CIMode int

// The zero mode is the safe one.
const (
	HoldCI CIMode = iota
	RunCI
)

// String returns the mode as the policy file spells it.
func (m CIMode) String() string {
	if m == RunCI {
		return "run"
	}
	return "hold"
}

// Limits bound one run. Memory, Disk and Processes apply to each command.
type Limits struct {
	Steps       int
	Tokens      int64 // cached tokens included
	RunTime     time.Duration
	CommandTime time.Duration
	Memory      int64
	Disk        int64
	Processes   int
	Cost        Money // for a model with a price
	CIRepairs   int   // for each pull request; may be zero
}

func defaultRules() Rules {
	return Rules{
		Label:       "draftproof",
		RemoteModel: true,
		Require:     "untested",
		Limits: Limits{
			Steps:       100,
			Tokens:      5_000_000,
			RunTime:     time.Hour,
			CommandTime: 15 * time.Minute,
			Memory:      4 << 30,
			Disk:        4 << 30,
			Processes:   4096,
			Cost:        10 * Dollar,
			CIRepairs:   2,
		},
		Budget: Budget{CostPerDay: 100 * Dollar, TokensPerDay: 50_000_000, RunsPerDay: 50, OpenPulls: 20, ConcurrentRuns: 4},
	}
}

// AllowsBase reports whether a pull request may target branch. As in git,
// letter case counts.
func (r Rules) AllowsBase(branch string) bool {
	return len(r.BaseBranches) == 0 || matchesAny(r.BaseBranches, branch)
}

// NeedsPlan reports whether a person must approve a plan before any edit. The
// repository can switch that on, never off.
func (r Rules) NeedsPlan(repo Repo) bool { return r.PlanApproval || repo.PlanApproval }

// loosestFirst are the verdicts that can be required.
var loosestFirst = []string{"untested", "tests-changed", "passing", "proven"}

// Required returns the least verdict that gets a pull request: the stricter of the operator's and the repository's.
func (r Rules) Required(repo Repo) string {
	if slices.Index(loosestFirst, repo.Require) > slices.Index(loosestFirst, r.Require) {
		return repo.Require
	}
	return r.Require
}
