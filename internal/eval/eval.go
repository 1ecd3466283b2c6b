// Package eval measures Draftproof on real bugs. A model gets the issue and the base commit and
// never upstream's fix or tests; those tests then judge its patch, in the sandbox.
package eval

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/workspace"
)

// Evaluator works on tasks and keeps what came of them.
type Evaluator struct {
	Workshop *attempt.Workshop
	Policy   *policy.Policy
	// Repos is a URL or a path with {owner} and {name} in it.
	Repos  string
	Replay Replay
	Folder *Folder
	Record record.Func
}

// Finished returns a task's result if there is nothing left to do for it.
func (e *Evaluator) Finished(task Task) (Result, bool) {
	result, found := e.Folder.result(task)
	return result, found && result.Problem == ""
}

// Run attempts a task, unless that has been done, and judges it. What stands in the way
// of one task is its result's Problem; an error means that no other task would fare better.
func (e *Evaluator) Run(ctx context.Context, task Task) (Result, error) {
	made, found := e.Folder.attempt(task)
	if !found || wasPrevented(made.Outcome) {
		made = madeAttempt{}
		if err := os.RemoveAll(e.Folder.path(task, "")); err != nil {
			return Result{}, err
		}
		if err := os.MkdirAll(e.Folder.path(task, ""), 0o755); err != nil {
			return Result{}, err
		}
	}
	judgement, err := e.work(ctx, task, &made)
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	if err != nil {
		judgement = Judgement{Problem: e.Workshop.Redactor.String(err.Error())}
	}
	result := resultOf(task.ID, made, judgement)
	return result, writeJSON(e.Folder.path(task, resultFile), keptResult{digest(task), result})
}

// wasPrevented tells endings that are down to the machine or the provider from those that measure the model.
func wasPrevented(outcome attempt.Outcome) bool {
	return outcome.Kind == attempt.Refused || outcome.Kind == attempt.Errored && outcome.Output != ""
}

// work fills in made, if it is empty, and judges it.
func (e *Evaluator) work(ctx context.Context, task Task, made *madeAttempt) (Judgement, error) {
	owner, name, _ := strings.Cut(task.Repo, "/")
	url := strings.NewReplacer("{owner}", owner, "{name}", name).Replace(e.Repos)
	// A cache that a later commit filled could hold this task's fix, so each base has its own.
	source := workspace.Source{Key: "eval-" + digest([]string{url, task.Base}), URL: url}
	base, err := e.Workshop.Store.Checkout(ctx, source, task.Base)
	if err != nil {
		return Judgement{}, fmt.Errorf("%s: %w", task.Repo, err)
	}
	defer base.Close()
	u, err := task.upstream(ctx, e.Workshop.Store, source, base)
	if err != nil {
		return Judgement{}, err
	}

	input := attempt.Input{
		Checkout: base, Rules: e.Policy.For(task.Repo), Record: e.Record, Name: "draftproof-" + source.Key,
		Task: LocalTask(task.Repo, task.Title, task.Body),
		// Nobody is there to approve a plan.
		PlanApproved: true,
	}
	if made.Task == "" {
		if *made, err = e.attempt(ctx, task, input, u); err != nil {
			return Judgement{}, err
		}
	}
	if outcome := made.Outcome; wasPrevented(outcome) {
		return Judgement{Problem: strings.TrimSpace(outcome.Reason + " " + outcome.Remedy + "\n" + outcome.Output)}, nil
	}
	return e.judge(ctx, task, input, u, made.Outcome.Changes)
}

// LocalTask is an issue that is not on GitHub, as the service would have passed it on.
func LocalTask(repository, title, body string) agent.Task {
	return agent.Task{Repository: repository, Number: 1, Author: "maintainer", Title: inert.Visible(title), Body: inert.Visible(body)}
}

func (e *Evaluator) attempt(ctx context.Context, task Task, input attempt.Input, u upstream) (madeAttempt, error) {
	file, err := os.Create(e.Folder.path(task, transcriptFile))
	if err != nil {
		return madeAttempt{}, err
	}
	defer file.Close()
	conversation := transcript{file, e.Workshop.Redactor}
	input.Save = conversation.add

	workshop := *e.Workshop
	if e.Replay != "" {
		workshop.Model, workshop.Price = e.Replay.model(task, u), nil
	}
	start := time.Now()
	outcome, err := workshop.Run(ctx, input)
	if err != nil {
		return madeAttempt{}, err
	}
	made := madeAttempt{Task: digest(task), Outcome: outcome, Seconds: time.Since(start).Round(time.Millisecond).Seconds()}
	if err := conversation.end(outcome); err != nil {
		return made, err
	}
	if err := os.WriteFile(e.Folder.path(task, patchFile), outcome.Patch.Diff, 0o644); err != nil {
		return made, err
	}
	return made, writeJSON(e.Folder.path(task, attemptFile), made)
}

func digest(value any) string {
	encoded, _ := json.Marshal(value) // it is given only strings and lists of them
	sum := sha256.Sum256(encoded)
	return fmt.Sprintf("%x", sum[:12])
}
