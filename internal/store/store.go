// Package store is the mutable state: deliveries, requests, runs, branches, spending and the arguments of jobs.
// Everything takes the caller's transaction, so a fact and its follow-up job commit together.
// The *.sql.go files come from queries/ by `make generate`.
package store

// Operator stands for whoever holds the admin token or the command line. No login can be spelled like it.
const Operator = "(operator)"

// TurnsLock is held while a run is given a worker, and while work is paused or resumed.
const TurnsLock = "turns"

// State is where a run stands. The first three are live; the rest are endings.
type State string

// The states of a run.
const (
	Queued     State = "queued"
	Attempting State = "attempting"
	Publishing State = "publishing"
	Published  State = "published"
	Asked      State = "asked"
	NoChange   State = "no-change"
	Failing    State = "failing"
	Refused    State = "refused"
	Halted     State = "halted"
	Stopped    State = "stopped"
	OverBudget State = "over-budget"
	Errored    State = "errored"
)

// States lists every state, in the order of a run's life.
var States = []State{Queued, Attempting, Publishing, Published, Asked, NoChange, Failing, Refused, Halted, Stopped, OverBudget, Errored}

// Kind is what a request asks for, and so what its run does.
type Kind string

// The kinds of request.
const (
	Label   Kind = "label"
	Steer   Kind = "steer" // retry, free words, an answer or a review
	Approve Kind = "approve"
	Repair  Kind = "repair" // CI failed on our commit
	Update  Kind = "update" // merge the base in
	Prove   Kind = "prove"  // somebody else pushed
)

// UsesModel is false for the kinds that plain code does alone.
func (k Kind) UsesModel() bool { return k != Update && k != Prove }

// Awaited is what a run that ended as [Asked] needs from a person.
type Awaited string

// What a run can wait for.
const (
	Answer       Awaited = "answer"
	PlanApproval Awaited = "plan"
	PushApproval Awaited = "push" // CI cannot be held, so the diff is read first

	DependencyApproval Awaited = "dependency"
)

// CI says whether the repository's CI may run on a branch.
type CI string

// How CI stands once a branch is pushed.
const (
	CIHeld     CI = "held"     // the marker commit is the head
	CIReleased CI = "released" // a maintainer had it dropped
	CIRunning  CI = "running"  // the push had no marker
)

// BranchState is how a branch's pull request stands.
type BranchState string

// The states of a branch.
const (
	NoPull BranchState = "pushed"
	Open   BranchState = "open"
	Merged BranchState = "merged"
	Closed BranchState = "closed"
)

// Outage is what a run waits for, if anything is down.
type Outage string

// The services that a run waits for.
const (
	GitHubDown Outage = "github"
	ModelDown  Outage = "model"
)
