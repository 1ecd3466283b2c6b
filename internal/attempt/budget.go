package attempt

import (
	"context"
	"fmt"

	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/policy"
)

// Charge is what one request to the model takes from a budget.
type Charge struct {
	Tokens int64
	Cost   policy.Money
	// Estimated says that the provider did not report all of the usage.
	Estimated bool
}

// Exhausted is a budget with no room left. The attempt ends as OverBudget, in these words.
type Exhausted struct{ Reason, Remedy string }

func (e *Exhausted) Error() string { return e.Reason }

func (a *attempt) charge(usage llm.Usage) Charge {
	charge := Charge{Tokens: usage.Total(), Estimated: usage.Estimated}
	if a.Price != nil {
		charge.Cost = a.Price.Of(usage.Input, usage.CacheRead, usage.CacheWrite, usage.Output)
	}
	return charge
}

// dearest prices all of the input in the dearest way, since the provider's cache may have expired.
func (a *attempt) dearest(most llm.Usage) Charge {
	charge := a.charge(most)
	for _, other := range []llm.Usage{{CacheRead: most.Input, Output: most.Output}, {CacheWrite: most.Input, Output: most.Output}} {
		charge.Cost = max(charge.Cost, a.charge(other).Cost)
	}
	return charge
}

// reserve lets a request be made only if the run's limit and the caller's budgets hold whatever it costs.
func (a *attempt) reserve(ctx context.Context, usage llm.Usage) (func(context.Context, llm.Usage) error, error) {
	most := a.dearest(usage)
	if limit := a.Rules.Limits.Cost; a.Price != nil && a.Spent.Cost+most.Cost > limit {
		remedy := "Narrow the issue, or ask the operator to raise `limits.cost` in the policy."
		if a.Spent.Cost == 0 {
			remedy = "Ask the operator to raise `limits.cost` in the policy above that: each step must fit even if its reply is as long as the model allows."
		}
		return nil, &Exhausted{
			Reason: fmt.Sprintf("The run has used %s of its %s, and the next step could cost %s.", a.Spent.Cost, limit, most.Cost),
			Remedy: remedy,
		}
	}
	settle := func(context.Context, Charge) error { return nil }
	if a.Reserve != nil {
		var err error
		if settle, err = a.Reserve(ctx, most); err != nil {
			return nil, err
		}
	}
	return func(ctx context.Context, usage llm.Usage) error {
		billed := a.charge(usage)
		a.Spent.Cost += billed.Cost
		return settle(ctx, billed)
	}, nil
}

// keepWork ends an attempt that is over budget. Time can run out in the middle of a reply's edits, so it saves them.
func (a *attempt) keepWork(ctx context.Context, ending agent.Ending, why *Exhausted) (Outcome, error) {
	if err := a.save(ctx, nil, a.Spent.Spent); err != nil {
		return Outcome{}, err
	}
	outcome, err := a.soFar(ctx, ending)
	outcome.Kind, outcome.Reason, outcome.Remedy = OverBudget, why.Reason, why.Remedy
	return outcome, err
}
