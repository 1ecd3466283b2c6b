// Package record is the vocabulary of the audit trail. Packages that act on the
// world take a [Func] and call it first, so they need no database of their own.
package record

import "context"

// Func puts an action on the record. If it fails, the action must not happen.
type Func func(context.Context, Action) error

// Action is one thing that Draftproof decided, is about to do, or did.
type Action struct {
	Name    Name
	Outcome Outcome
	// Actor is the GitHub login behind the action; empty means the run's requester.
	Actor string
	// Path is the repository file concerned, if there is one.
	Path string
	// Detail holds short facts such as ids, hashes and counts. It can never be erased.
	Detail map[string]any
	// Content holds text, diffs, reasoning and output. It is stored apart, so that it can be erased.
	Content []byte
}

// Name says what kind of action it is. Users filter by these, so they do not change.
type Name string

// The actions on the record.
const (
	DeliveryReceived Name = "delivery.received"
	RequestQueued    Name = "request.queued"
	RunRequested     Name = "run.requested"
	RunStop          Name = "run.stop"
	RunRetry         Name = "run.retry"
	Paused           Name = "work.paused"
	Unpaused         Name = "work.resumed"
	RunApproved      Name = "run.approved"
	RunAdmitted      Name = "run.admitted"
	RunResumed       Name = "run.resumed"
	RunResolve       Name = "run.resolve"
	RunEnded         Name = "run.ended"
	PermissionCheck  Name = "permission.check"
	TokenMint        Name = "token.mint"
	TokenRevoke      Name = "token.revoke"
	ModelRequest     Name = "model.request"
	ModelReply       Name = "model.reply"
	ImageRead        Name = "image.read"
	FileRead         Name = "file.read"
	FileEdit         Name = "file.edit"
	FileSuggest      Name = "file.suggest"
	DependencyAdd    Name = "dependency.add"
	GuardHalt        Name = "guard.halt"
	CommandRun       Name = "command.run"
	EgressRefused    Name = "egress.refused"
	SourceFetch      Name = "source.fetch"
	ProofVerdict     Name = "proof.verdict"
	ReceiptIssue     Name = "receipt.issue"
	CommitCreate     Name = "commit.create"
	BranchCreate     Name = "branch.create"
	BranchMove       Name = "branch.move"
	BranchDelete     Name = "branch.delete"
	PullCreate       Name = "pull.create"
	PullEdit         Name = "pull.edit"
	PullClosed       Name = "pull.closed"
	ReviewRequest    Name = "review.request"
	ThreadReply      Name = "thread.reply"
	Reaction         Name = "comment.react"
	CheckCreate      Name = "check.create"
	CommentCreate    Name = "comment.create"
	CommentEdit      Name = "comment.edit"
	CommentDelete    Name = "comment.delete"
	LabelCreate      Name = "label.create"
	LabelAdd         Name = "label.add"
	CIRelease        Name = "ci.release"
	SessionStart     Name = "session.start"
	SessionEnd       Name = "session.end"
	KeyRotate        Name = "key.rotate"
	AuditAccept      Name = "audit.accept"
	AuditRestore     Name = "audit.restore"
	AuditErase       Name = "audit.erase"
	AlertSend        Name = "alert.send"
	AuditRead        Name = "audit.read"
)

// Outcome says how an action stands. An outside effect has two rows: Intent, then Done or Failed.
type Outcome string

// The outcomes of an action.
const (
	Intent  Outcome = "intent"
	Done    Outcome = "done"
	Failed  Outcome = "failed"
	Refused Outcome = "refused"
)
