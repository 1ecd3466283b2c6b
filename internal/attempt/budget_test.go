package attempt_test

import (
	"context"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/llm/compatible"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/record"
)

const dollar policy.Money = 1_000_000

var topPrice = policy.Price{Input: 30 * dollar, CacheRead: 30 * dollar, CacheWrite: 60 * dollar, Output: 180 * dollar}

func TestTheDefaultCapCoversARunOfADearModel(t *testing.T) {
	r := newRounds(t, junitBase)
	r.Price = &topPrice
	var billed attempt.Charge
	r.Reserve = func(_ context.Context, most attempt.Charge) (func(context.Context, attempt.Charge) error, error) {
		if want := topPrice.Of(0, 0, most.Tokens-llm.UsualMaxOutput, llm.UsualMaxOutput); most.Cost != want {
			t.Errorf("reserved %s of a possible %s", most.Cost, want)
		}
		return func(_ context.Context, charge attempt.Charge) error {
			billed.Tokens, billed.Cost = billed.Tokens+charge.Tokens, billed.Cost+charge.Cost
			return nil
		}, nil
	}
	spent := r.next(attempt.Ready, agent.News{}, calls(fixSum), calls(testSum, done)).Spent
	if billed.Cost == 0 || billed != (attempt.Charge{Tokens: spent.Usage.Total(), Cost: spent.Cost}) {
		t.Errorf("settled %+v and spent %+v", billed, spent)
	}
}

func TestNoRequestIsMadeThatCouldOverrunTheCap(t *testing.T) {
	r := newRounds(t, junitBase)
	r.Price, r.Spent.Cost = &topPrice, 5*dollar
	holds(t, r.next(attempt.OverBudget, agent.News{}, calls(done)).Reason, "$5.00 of its $10.00")
	if r.sent != "" {
		t.Error("the model was asked")
	}
}

func TestAnExhaustedBudgetKeepsTheWork(t *testing.T) {
	r := newRounds(t, junitBase)
	r.Reserve = func(context.Context, attempt.Charge) (func(context.Context, attempt.Charge) error, error) {
		if len(r.Edits.Changes) > 0 {
			return nil, &attempt.Exhausted{Reason: "Today's is spent.", Remedy: "Wait."}
		}
		return func(context.Context, attempt.Charge) error { return nil }, nil
	}
	outcome := r.next(attempt.OverBudget, agent.News{}, calls(fixSum))
	holds(t, outcome.Reason+outcome.Remedy+string(outcome.Patch.Diff), "Today's is spent.Wait.", "+add()")
	r.Reserve = nil
	expect(t, r.next(attempt.Ready, agent.News{}, calls(testSum, done)), proof.Proven)
}

func TestRunningOutOfTimeInsideAReplyKeepsItsEdits(t *testing.T) {
	r := newRounds(t, junitBase)
	r.History = []llm.Message{{Role: llm.User, Text: "Fix it."}, {Role: llm.Assistant, Calls: []llm.Call{
		{ID: "a", Name: "edit_file", Arguments: `{"path":"add.sh","old_str":"-","new_str":"+"}`},
		{ID: "b", Name: "run", Arguments: `{"argv":["sleep","600"]}`},
	}}}
	unasked := must(fakemodel.Start())
	defer unasked.Close()
	r.Model = compatible.New(llm.Endpoint{Model: "scripted", URL: unasked.URL("compatible")})
	reached := false
	r.Record = func(_ context.Context, action record.Action) error {
		if action.Detail["for"] == "model" {
			reached = true
		}
		return nil
	}
	var outcome attempt.Outcome
	// On a busy machine the time can run out before the command starts.
	for left := time.Second; !reached; left *= 2 {
		r.Edits.Changes, r.Spent.Time = nil, r.Rules.Limits.RunTime-left
		outcome = must(r.Run(t.Context(), r.Input))
	}
	holds(t, string(outcome.Kind)+string(outcome.Patch.Diff), "over-budget", "+add()")

	r.Spent.Time = 0
	expect(t, r.next(attempt.Ready, agent.News{}, calls(testSum, done)), proof.Proven)
	holds(t, r.sent, "Not run, or cut short")
}

func TestProveOutOfTimeShowsTheChange(t *testing.T) {
	r := newRounds(t, junitBase)
	r.Spent.Time = r.Rules.Limits.RunTime
	outcome := must(r.Prove(t.Context(), r.Input, must(r.Checkout.ChangesTo(checkOut(t, junitBase.with(junitFix))))))
	holds(t, string(outcome.Kind)+string(outcome.Patch.Diff), "over-budget", "+add()")
}
