package agent_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/record"
)

// ledger is a budget that refuses nothing.
type ledger struct {
	reserved, billed []llm.Usage
	settleErr        error
}

func (l *ledger) reserve(_ context.Context, most llm.Usage) (func(context.Context, llm.Usage) error, error) {
	l.reserved = append(l.reserved, most)
	return func(ctx context.Context, billed llm.Usage) error {
		if ctx.Err() == nil {
			l.billed = append(l.billed, billed)
		}
		return l.settleErr
	}, nil
}

func TestEveryRequestIsReservedAndSettled(t *testing.T) {
	for protocol := range protocols {
		t.Run(protocol, func(t *testing.T) {
			t.Parallel()
			r, budget := newRig(t, protocol, turn(test, test, test), turn(fix), turn(finish)), &ledger{}
			r.Reserve, r.output = budget.reserve, strings.Repeat("output\n", 1000)
			r.server.Inject(fakemodel.Fault{Cut: true})
			spent := r.ends(agent.Finished).Spent
			equal(t, fmt.Sprint(len(budget.reserved), len(budget.billed)), "4 4")
			var sum llm.Usage
			for i, billed := range budget.billed {
				sum = sum.Plus(billed)
				if most := budget.reserved[i]; billed.Total()-billed.Output > most.Input || billed.Output > most.Output {
					t.Errorf("request %d reserved %+v and was billed %+v", i, most, billed)
				}
			}
			equal(t, sum, spent.Usage)
			if grown := budget.reserved[3].Input - budget.billed[2].Total(); grown > 3000 {
				t.Errorf("a short result added %d tokens to the estimate", grown)
			}
		})
	}
}

func TestARefusedReservationSendsAndRecordsNothing(t *testing.T) {
	r, refusal := newRig(t, "compatible", turn(finish)), errors.New("no room")
	r.Reserve = func(context.Context, llm.Usage) (func(context.Context, llm.Usage) error, error) { return nil, refusal }
	_, err := agent.Run(t.Context(), r.Config)
	equal(t, errors.Is(err, refusal), true)
	equal(t, len(r.actions)+len(r.server.Requests()), 0)
}

func TestAReservationIsSettledWhateverHappens(t *testing.T) {
	broken := errors.New("broken")
	for name, test := range map[string]struct {
		spoil    func(*rig, *ledger, context.CancelCauseFunc)
		messages int
	}{
		"no record": {func(r *rig, _ *ledger, _ context.CancelCauseFunc) {
			r.Record = func(context.Context, record.Action) error { return broken }
		}, 1},
		"stopped": {func(r *rig, _ *ledger, stop context.CancelCauseFunc) {
			r.server.Script(fakemodel.Turn{Text: "Hm.", Before: func() { stop(broken) }})
			r.server.Inject(fakemodel.Fault{Stall: true})
		}, 1},
		"settling fails": {func(_ *rig, l *ledger, _ context.CancelCauseFunc) { l.settleErr = broken }, 2},
	} {
		t.Run(name, func(t *testing.T) {
			r, budget := newRig(t, "compatible", turn(finish)), &ledger{}
			r.Reserve = budget.reserve
			ctx, stop := context.WithCancelCause(t.Context())
			defer stop(nil)
			test.spoil(r, budget, stop)
			_, err := agent.Run(ctx, r.Config)
			equal(t, err != nil, true)
			equal(t, len(budget.billed), 1)
			equal(t, len(r.saved().History), test.messages)
		})
	}
}
