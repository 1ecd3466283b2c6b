// Package attempt turns a repository at a commit and a task into an outcome:
// a patch with its proof, a question, or a reason to stop.
// It knows nothing of GitHub or Postgres.
package attempt

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/internal/workspace"
	"github.com/draftproof/draftproof/runner"
)

// Workshop is what all attempts of one process share.
type Workshop struct {
	Runner *runner.Runner
	Store  *workspace.Store
	// Installs gives the machine's toolchains. It is called for each attempt, so it should remember them.
	Installs func() []toolchain.Install
	Model    llm.Model
	// Price is nil for a model that has none, which only tokens then cap.
	Price    *policy.Price
	Redactor *redact.Redactor
}

// Input is one attempt's own.
type Input struct {
	// Checkout is the base. Configuration, instructions, set-up and the red tree always come from there.
	Checkout *workspace.Checkout
	// Head, if set, is an open pull request's head, with Checkout as its merge base. The edits are made on it.
	Head   *workspace.Checkout
	Task   agent.Task
	Rules  policy.Rules
	Record record.Func
	// Name tells this attempt from others in the provider's prompt cache.
	Name string
	// File, if set, is tried in place of the repository's own file. No run of the service sets it.
	File *policy.Repo
	// CanWait makes a model that stays down an interruption, and not an ending.
	CanWait bool
	// Remedy, if set, is the advice on a verdict that falls short, in place of the one that speaks of the issue.
	Remedy string
	// PlanApproved lets the model edit where the rules ask for a plan.
	PlanApproved bool
	// Dependencies are installed before any work. Save is told when they change.
	Dependencies Dependencies
	// FetchImage, if set, gets the images that the task shows.
	FetchImage func(context.Context, agent.ImageRef) (llm.Image, error)
	// Reserve, if set, is called before each request to the model with the most that it can cost.
	// Whatever becomes of the request, settle is then told what was billed. An [*Exhausted] ends the attempt.
	Reserve func(ctx context.Context, most Charge) (settle func(context.Context, Charge) error, err error)

	// History, Edits and Spent are what Save was given, if the attempt goes on from earlier.
	History []llm.Message
	Edits   editor.State
	Spent   Spent
	Save    func(context.Context, Step) error
	// Inherited is how many messages of History come from earlier runs.
	Inherited int
}

// Step is what has changed since the last one. Its parts must be stored together.
type Step struct {
	Message *llm.Message  // nil if none was added
	Edits   *editor.State // nil if unchanged
	Spent   Spent
	// Dependencies is nil if unchanged.
	Dependencies *Dependencies
}

// Spent is how much of its limits an attempt has used, over all its tries.
type Spent struct {
	agent.Spent
	Time time.Duration `json:"time,omitempty"`
	Cost policy.Money  `json:"cost,omitempty"`
}

type attempt struct {
	*Workshop
	Input
	file policy.Repo
	labs proof.Labs
	// linked are the base's submodules and LFS files.
	linked workspace.Linked
	// environments are the machines of those that have been opened, by name.
	environments map[string]toolchain.Machine
	// lab is the first project's. sourcesOf is the project whose dependencies the editor shows.
	lab       *proof.Lab
	sourcesOf *proof.Member
	// editor holds this round's edits. base is the same one, unless there is a Head.
	editor, base *editor.Editor
	// committed leads from Checkout to the tree that the edits are made on.
	committed []gittree.Change
	// manifests are what package managers change in that tree, for dependencies that it lacks.
	manifests []gittree.Change
	installed []toolchain.Dependency

	generators []*generator
	// generated is what they did before the latest proof.
	generated generation

	savedVersion int
	// began is when the attempt would have, had it never been interrupted.
	began time.Time
	// result holds the latest proof, and lastFinish what the model said when it asked for one.
	result     Outcome
	lastFinish agent.Ending
	objections int
	// wasAsked says that the model has been asked about the functions that no test notices.
	wasAsked bool
}

// Run makes the attempt. An error means that it was interrupted and can go on from what was saved.
func (w *Workshop) Run(ctx context.Context, input Input) (Outcome, error) {
	a := &attempt{Workshop: w, Input: input}
	return a.timed(ctx, a.run)
}

// timed gives work a second context, which also ends with the run's time, and makes an outcome of a final error.
func (a *attempt) timed(ctx context.Context, work func(ctx, limited context.Context) (Outcome, error)) (Outcome, error) {
	defer a.close()
	a.began = time.Now().Add(-a.Spent.Time)
	limit := a.Rules.Limits.RunTime
	limited, cancel := context.WithDeadlineCause(ctx, a.began.Add(limit), &Exhausted{fmt.Sprintf("The run used all of its %s.", limit), raiseLimits})
	defer cancel()
	outcome, err := work(ctx, limited)
	if failure, ok := errors.AsType[*llm.Error](err); ok && failure.Kind == llm.Temporary && a.CanWait {
		return Outcome{}, err
	}
	if err != nil {
		if outcome, err = outcomeOf(err); err != nil {
			return Outcome{}, err
		}
		if outcome.Kind == Refused {
			outcome.Output = a.withMissing(outcome.Output)
		}
	}
	outcome.Spent = a.Spent
	outcome.Spent.Time = time.Since(a.began)
	return outcome, nil
}

// causeOf puts the reason why a context ended in place of the error that this led to. A halt is never lost.
func causeOf(ctx context.Context, err error) error {
	if _, halted := errors.AsType[*editor.Halt](err); err != nil && !halted && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

func (a *attempt) run(ctx, limited context.Context) (Outcome, error) {
	err := causeOf(limited, a.openLinked(limited))
	if halt, ok := errors.AsType[*editor.Halt](err); ok {
		return Outcome{}, a.halt(ctx, halt)
	} else if err != nil {
		return Outcome{}, err
	}
	var ending agent.Ending
	if err = a.begin(limited); err == nil {
		// A repository in which nothing can be tested is refused before the model costs anything.
		err = a.labs.ReadyAny(limited)
	}
	if err = causeOf(limited, err); err == nil {
		ending, err = a.converse(limited)
	}
	_, modelFailed := errors.AsType[*llm.Error](err)
	exhausted, overBudget := errors.AsType[*Exhausted](err)
	ranOut := modelFailed || overBudget || slices.Contains([]agent.Kind{agent.OutOfSteps, agent.OutOfTokens, agent.Stalled}, ending.Kind)
	switch {
	case ranOut && a.isPublishable():
		// The model was only being asked to do better, so what it had finished stands.
		ending.Kind, ending.Title, ending.Summary = agent.Finished, a.lastFinish.Title, a.lastFinish.Summary
	case overBudget:
		return a.keepWork(ctx, ending, exhausted)
	case err != nil:
		return Outcome{}, err
	}
	outcome, err := a.soFar(ctx, ending)
	if err == nil {
		outcome.Kind, outcome.Reason, outcome.Remedy = a.explain(ending.Kind, outcome)
	}
	return outcome, err
}

// converse lets the model work while the base's tests, of a repository's only project, run beside it.
func (a *attempt) converse(ctx context.Context) (agent.Ending, error) {
	task, err := a.briefing(ctx)
	if err != nil {
		return agent.Ending{}, causeOf(ctx, err)
	}
	var background sync.WaitGroup
	defer background.Wait()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if !a.labs.Several() && a.lab.Project.Test != nil {
		background.Go(func() {
			if _, err := a.lab.Base(ctx); err != nil {
				stop(err)
			}
		})
	}

	ending, err := agent.Run(ctx, agent.Config{
		Model: a.Model, Editor: a.editor, Record: a.Record, Redactor: a.Redactor,
		Task: task, NeedsPlan: a.needsPlan(), History: a.History, Inherited: a.Inherited, Spent: a.Spent.Spent, CacheKey: a.Name,
		TitlePattern: a.file.House.TitlePattern, FetchImage: a.FetchImage,
		MaxSteps: a.Rules.Limits.Steps, MaxTokens: a.Rules.Limits.Tokens,
		Reserve: a.reserve, Run: a.runCommand, Review: a.review, CheckDependency: a.checkRequest, Save: a.save,
	})
	return ending, causeOf(ctx, err)
}

func (a *attempt) runCommand(ctx context.Context, argv []string, dir string) (agent.CommandResult, error) {
	if g := a.generatorCalled(argv, dir); g != nil {
		return a.runGenerator(ctx, g)
	}
	project := a.labs.For(argv, dir)
	if refusal, err := a.ready(ctx, project); refusal.Note != "" || err != nil {
		return refusal, err
	}
	edits := a.editor.State()
	result, err := project.Try(ctx, argv, dir, a.whole(edits.Changes), edits.Scratch)
	return commandResult(result), err
}

func commandResult(result runner.Result) agent.CommandResult {
	answer := agent.CommandResult{ExitCode: result.ExitCode, Output: result.Output}
	if result.Exceeded != "" {
		answer.Note = "stopped: it " + result.Exceeded
	}
	return answer
}

func (a *attempt) save(ctx context.Context, added *llm.Message, spent agent.Spent) error {
	a.Spent.Spent, a.Spent.Time = spent, time.Since(a.began)
	step := Step{Message: added, Spent: a.Spent}
	if version := a.editor.Version(); version != a.savedVersion {
		step.Edits, a.savedVersion = new(a.editor.State()), version
	}
	return a.Save(ctx, step)
}
