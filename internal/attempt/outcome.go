package attempt

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/workspace"
)

// Kind is how an attempt ended. All but Ready are spelled as the run's state that follows.
type Kind string

// The ways an attempt ends.
const (
	Ready      Kind = "ready"
	Asked      Kind = "asked"
	NoChange   Kind = "no-change"
	Failing    Kind = "failing"
	Refused    Kind = "refused"
	Halted     Kind = "halted"
	OverBudget Kind = "over-budget"
	Errored    Kind = "errored"
)

// Outcome is the result of an attempt. It is stored as JSON.
type Outcome struct {
	Kind Kind `json:"kind"`
	// Reason and Remedy are plain code's words on an ending without a pull request; Output is their evidence.
	Reason string `json:"reason,omitempty"`
	Remedy string `json:"remedy,omitempty"`
	Output string `json:"output,omitempty"`

	// The model's own words.
	Title    string `json:"title,omitempty"`
	Summary  string `json:"summary,omitempty"`
	Question string `json:"question,omitempty"`
	// Plan is set in place of Question when it is a plan that awaits a person.
	Plan string `json:"plan,omitempty"`
	// Request is set in place of Question when it is a dependency that awaits a person.
	Request *Request `json:"request,omitempty"`
	// Replies are by the id of their review thread.
	Replies     map[int64]string   `json:"replies,omitempty"`
	Suggestions []agent.Suggestion `json:"suggestions,omitempty"`

	// Unread are the images that the model worked without.
	Unread []llm.Unread `json:"unread,omitempty"`

	// Changes are what to commit, on BaseTree.
	BaseTree string           `json:"base_tree,omitempty"`
	Changes  []gittree.Change `json:"changes,omitempty"`
	// Patch and Proof cover the whole pull request. Round is the patch of Changes alone, if there was a Head.
	Patch workspace.Patch `json:"patch,omitzero"`
	Round workspace.Patch `json:"round,omitzero"`
	Proof *proof.Proof    `json:"proof,omitempty"`
	Spent Spent           `json:"spent,omitzero"`
}

const raiseLimits = "Narrow the issue, or ask the operator to raise `limits` in the policy."

func (a *attempt) required() proof.Verdict { return proof.Verdict(a.Rules.Required(a.file)) }

// soFar is the work as it stands, with the model's words on it.
func (a *attempt) soFar(ctx context.Context, ending agent.Ending) (outcome Outcome, err error) {
	switch {
	case a.isProved():
		outcome = a.result
	case len(a.edits()) > 0:
		// Unfinished work is shown, but has no verdict.
		if outcome, err = a.patch(ctx); err != nil {
			return Outcome{}, err
		}
	}
	outcome.Title, outcome.Summary, outcome.Question = ending.Title, ending.Summary, ending.Question
	outcome.Unread = ending.Unread
	outcome.Plan, outcome.Replies, outcome.Suggestions = ending.Plan, ending.Replies, ending.Suggestions
	if ending.Dependency != nil {
		if outcome.Request, err = a.request(*ending.Dependency); err != nil {
			// It was accepted before the run was interrupted.
			return Outcome{}, &proof.Obstacle{Reason: "The dependency that the model asked for does not fit any more.", Output: err.Error()}
		}
	}
	return outcome, nil
}

func (a *attempt) explain(ending agent.Kind, outcome Outcome) (kind Kind, reason, remedy string) {
	limits := a.Rules.Limits
	switch {
	case ending == agent.Asked:
		return Asked, "The model has a question.", "Answer it in a comment."
	case ending == agent.NeedsDependency:
		return Asked, fmt.Sprintf("The model needs the dependency `%s`.", outcome.Request.Dependency), "Add it, or say how to do without."
	case ending == agent.Planned:
		return Asked, "The model has a plan.", "Approve it, or say what to change."
	case ending == agent.OutOfSteps:
		return OverBudget, fmt.Sprintf("The run used all of its %d steps.", limits.Steps), raiseLimits
	case ending == agent.OutOfTokens:
		return OverBudget, fmt.Sprintf("The run used all of its %d tokens.", limits.Tokens), raiseLimits
	case ending == agent.Stalled:
		return Errored, "The model kept answering without using a tool.", "Ask the operator to check that `DRAFTPROOF_MODEL` names a model that can call tools."
	case len(outcome.Changes) == 0 && a.needsPlan():
		return NoChange, "The model finished without a plan. None is approved, so it could change no file.", "An approval with a condition counts as guidance: approve the plan that results."
	case len(outcome.Changes) == 0:
		return NoChange, "The model finished without changing a file.", "If a change is needed, say more about it in the issue."
	case a.isPublishable():
		return Ready, "", ""
	}
	reason, remedy = a.shortfall(*outcome.Proof)
	return Failing, reason, remedy
}

// shortfall explains a verdict that gets no pull request.
func (a *attempt) shortfall(p proof.Proof) (reason, remedy string) {
	remedy = cmp.Or(a.Remedy, "Add a hint to the issue, or take the change from here.")
	switch {
	case p.Reason == proof.NoDifference:
		return p.Reason, "If none of the change is wanted, close the pull request."
	case p.Waived:
		return fmt.Sprintf("The change is untested, and the operator requires `%s`.", a.Rules.Require), "Take the change from here, or ask the operator to lower `require` in the policy."
	case p.Verdict == proof.Untested:
		return fmt.Sprintf("The change is untested, and `%s` is required. %s", a.required(), p.Reason), "In `.github/draftproof.yml`, name a `test` command that covers it, or list the files under `no_test`."
	case p.FailsOnBase():
		return p.Reason + " It does on the base too.", "Make it pass on the base branch, or correct `checks` or `generate` in `.github/draftproof.yml`."
	case p.Verdict != proof.Failing:
		return fmt.Sprintf("The verdict is `%s`, and `%s` is required. %s", p.Verdict, a.required(), p.Reason), remedy
	}
	if p.Before != nil && p.Before.ExitCode != 0 {
		if p.Before.Passed == 0 {
			remedy = "No test is known to pass on the base either. If they lack something to run at all, correct `setup` or `test` in `.github/draftproof.yml`."
		}
		if len(p.Hidden) > 0 {
			remedy += fmt.Sprintf(" The base's tests fail while files such as `%s` are hidden; the operator can list them under `show` in the policy.", p.Hidden[0])
		}
	}
	return p.Reason, remedy
}

// outcomeOf sorts errors into those that end the attempt and those after which it can go on.
func outcomeOf(err error) (Outcome, error) {
	if halt, ok := errors.AsType[*editor.Halt](err); ok {
		return Outcome{
			Kind: Halted, Reason: fmt.Sprintf("A guard stopped the model at `%s`: %s.", halt.Path, halt.Reason),
			Remedy: "An alert has been raised. Check the issue for instructions that do not belong there, and make that change yourself if it is needed.",
		}, nil
	}
	if why, ok := errors.AsType[*Exhausted](err); ok {
		return Outcome{Kind: OverBudget, Reason: why.Reason, Remedy: why.Remedy}, nil
	}
	if obstacle, ok := errors.AsType[*proof.Obstacle](err); ok {
		return Outcome{Kind: Refused, Reason: obstacle.Reason, Remedy: obstacle.Remedy, Output: obstacle.Output}, nil
	}
	if failure, ok := errors.AsType[*llm.Error](err); ok {
		return Outcome{
			Kind: Errored, Reason: "The model gave no usable answer.", Output: failure.Message,
			Remedy: "Ask the operator to check the model's settings and its provider's status.",
		}, nil
	}
	if refusal, ok := errors.AsType[*workspace.Refusal](err); ok {
		return Outcome{Kind: Refused, Reason: "The change cannot be worked on.", Remedy: "Take the change from here.", Output: refusal.Reason}, nil
	}
	return Outcome{}, err
}
