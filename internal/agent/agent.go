// Package agent runs the loop in which a model works on a task with tools.
//
// The model only proposes: it acts through the editor and the caller's sandbox,
// and the caller's review decides whether it has finished. Every request is
// recorded before it is sent, untrusted text in it is wrapped and labelled and
// secrets are redacted. Every call gets exactly one result, so a run can go on
// from any saved history.
package agent

import (
	"context"
	"regexp"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/redact"
)

// Config is everything that a run needs. An error from any function in it stops the run.
type Config struct {
	Model    llm.Model
	Editor   *editor.Editor
	Record   record.Func
	Redactor *redact.Redactor
	Task     Task
	// History and Spent resume a run. The calls of a last assistant message are
	// carried out, not asked for again, so Editor must be as it was at that save.
	History []llm.Message
	Spent   Spent
	// Inherited is how many messages of History come from earlier runs.
	Inherited int
	// NeedsPlan offers propose_plan, and lets no edit be submitted. The caller locks the editor.
	NeedsPlan bool
	// TitlePattern, if set, is what the title of a change must match.
	TitlePattern *regexp.Regexp
	// FetchImage, if set, gets an image ready to send. An [Unreadable] does not stop the run.
	FetchImage func(context.Context, ImageRef) (llm.Image, error)
	// MaxSteps and MaxTokens are checked before each request. The context's deadline caps time.
	MaxSteps  int
	MaxTokens int64
	CacheKey  string
	// Reserve is called before each request with the most that it can use, all input
	// counted as Input. Its settle is then called once, with what was billed.
	Reserve func(ctx context.Context, most llm.Usage) (settle func(context.Context, llm.Usage) error, err error)
	// Run runs a command in the sandbox, on the current edits, and records it.
	// dir is a folder's real path from the repository's root, which is ".".
	Run func(ctx context.Context, argv []string, dir string) (CommandResult, error)
	// Review judges the work when the model finishes. An objection goes back to
	// the model; none accepts. A Finished run has always just passed it, resumed or not.
	Review func(ctx context.Context, finish Ending) (objection string, err error)
	// CheckDependency returns what is wrong with a request, for the model to read. It never stops the run.
	CheckDependency func(Dependency) error
	// Save is called after each message joins the history, and with nil when only Spent changed.
	Save func(ctx context.Context, added *llm.Message, spent Spent) error
}

// Task is what the model is asked to do.
type Task struct {
	Repository          string
	Number              int
	Title, Body, Author string
	Comments            []Comment
	// Instructions are the repository's own, from AGENTS.md and its kin.
	Instructions []Document
	TestCommand  []string
	// Projects are set in place of TestCommand if there are several.
	Projects []Project
	// Checks will judge the change, and Formatters rewrite it first.
	Checks, Formatters []string `json:",omitempty"`
	// Services are started for each command.
	Services []string
	// Dir is where commands run unless the model names another folder.
	Dir string
	// Allowlists are lists of globs. A file must match each list that is not empty.
	Allowlists [][]string
	// ReadOnly are the absolute paths of dependency sources that the editor can read.
	ReadOnly []string
	// Generators are the commands whose outputs are kept.
	Generators []Generator
	// Dependencies are told with the briefing or the news.
	Dependencies Dependencies
	// Missing says which submodules and LFS files are not there, and why.
	Missing []string `json:",omitempty"`
	// News is told once, before this run's first request.
	News *News
	// Pull is the open pull request that this run adds one commit to, and Diff all that it changes so far.
	Pull int
	Diff string
	// Subjects are the repository's recent commit subjects, whose style the title should follow.
	Subjects []string
}

// Comment is one comment on the issue or the pull request.
type Comment struct {
	ID           int64
	Author, Body string
}

// Document is a file of the repository.
type Document struct{ Path, Text string }

// CommandResult is how a command ended. Note says why, if it did not end by itself.
type CommandResult struct {
	ExitCode int
	Output   []byte
	Note     string
}

// Spent is what a run has used. A step is one reply; Usage also counts failed requests that were billed.
type Spent struct {
	Steps int       `json:"steps"`
	Usage llm.Usage `json:"usage"`
	// ImagesRefused is set once the run has used up its try at sending images.
	ImagesRefused bool `json:"images_refused,omitempty"`
}

// Kind is the reason why the loop stopped.
type Kind string

// The ways in which a run ends without an error.
const (
	Finished    Kind = "finished"
	Asked       Kind = "asked"
	Planned     Kind = "planned"
	OutOfSteps  Kind = "out-of-steps"
	OutOfTokens Kind = "out-of-tokens"
	Stalled     Kind = "stalled"

	NeedsDependency Kind = "needs-dependency"
)

// Ending is how a run ended. Its text is the model's, and so untrusted.
type Ending struct {
	Kind                           Kind
	Title, Summary, Question, Plan string
	Dependency                     *Dependency
	// Replies are this run's, by the id of their thread.
	Replies     map[int64]string
	Suggestions []Suggestion
	Unread      []llm.Unread
	Spent       Spent
}

// Suggestion is a change that the model wants but may not make.
type Suggestion struct {
	Path string `json:"path"`
	Diff string `json:"diff"`
}
