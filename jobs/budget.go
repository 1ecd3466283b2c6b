package jobs

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/store"
)

// account is one of the two budgets that a run draws on.
type account struct {
	policy.Budget
	owner, key   string
	repositoryID int64 // 0 for the whole installation
}

// eachAccount checks both budgets, under a lock that lasts until the transaction ends, so that they hold across workers.
func (r *run) eachAccount(ctx context.Context, queries *store.Queries, check func(account) error) error {
	if err := queries.Lock(ctx, fmt.Sprint("budget ", r.row.InstallationID)); err != nil {
		return err
	}
	if err := check(account{r.rules.Budget, "repository", "budget", r.row.RepositoryID}); err != nil {
		return err
	}
	return check(account{r.Policy.Installation(), "installation", "installation_budget", 0})
}

func (a account) usedUp(amount, key string) error {
	return &attempt.Exhausted{
		Reason: fmt.Sprintf("The %s's %s a day are used up.", a.owner, amount),
		Remedy: fmt.Sprintf("Wait for midnight UTC, or ask the operator to raise `%s.%s` in the policy.", a.key, key),
	}
}

// checkRoom is part of admission: the run counts from the moment that commits.
func (r *run) checkRoom(ctx context.Context, queries *store.Queries, asksModel bool) error {
	if r.row.Kind == store.Repair {
		if repairs, err := queries.Repairs(ctx, r.row.RepositoryID, r.row.Issue, r.row.PullNumber); err != nil {
			return err
		} else if repairs >= r.rules.Limits.CIRepairs {
			return &attempt.Exhausted{
				Reason: fmt.Sprintf("CI has failed again, and this pull request has had all of its repairs (%d).", repairs),
				Remedy: "Read the failed job, and say what to change.",
			}
		}
	}
	err := r.eachAccount(ctx, queries, func(a account) error {
		if !r.row.FollowUp {
			if open, err := queries.OpenPulls(ctx, r.row.InstallationID, a.repositoryID); err != nil {
				return err
			} else if open >= a.OpenPulls {
				return &attempt.Exhausted{
					Reason: fmt.Sprintf("The %s has reached its limit of open pull requests from Draftproof (%d), counting runs at work.", a.owner, a.OpenPulls),
					Remedy: fmt.Sprintf("Merge or close one, or ask the operator to raise `%s.open_pulls` in the policy.", a.key),
				}
			}
		}
		today, err := queries.SpentToday(ctx, r.row.InstallationID, a.repositoryID)
		if err == nil && asksModel && today.Runs >= a.RunsPerDay {
			return a.usedUp(fmt.Sprint(a.RunsPerDay, " runs"), "runs_per_day")
		}
		return err
	})
	if err == nil && asksModel {
		_, err = queries.Spend(ctx, 0, 0, r.row.ID)
	}
	return err
}

// reserve books the most that a model call can cost before it is made; settle then puts the bill in its place.
func (r *run) reserve(ctx context.Context, most attempt.Charge) (settle func(context.Context, attempt.Charge) error, err error) {
	var reservation int64
	err = r.write(ctx, func(_ pgx.Tx, queries *store.Queries) error {
		err := r.eachAccount(ctx, queries, func(a account) error {
			today, err := queries.SpentToday(ctx, r.row.InstallationID, a.repositoryID)
			switch priced := r.Workshop.Price != nil; {
			case err != nil:
				return err
			case priced && policy.Money(today.Cost)+most.Cost > a.CostPerDay:
				return a.usedUp(a.CostPerDay.String(), "cost_per_day")
			case !priced && today.Tokens+most.Tokens > a.TokensPerDay:
				return a.usedUp(fmt.Sprint(a.TokensPerDay, " tokens"), "tokens_per_day")
			}
			return nil
		})
		if err != nil {
			return err
		}
		day, err := queries.Spend(ctx, most.Tokens, int64(most.Cost), r.row.ID)
		if err != nil {
			return err
		}
		reservation, err = queries.InsertReservation(ctx, store.InsertReservationParams{RunID: r.row.ID, Epoch: r.epoch, Day: day, Tokens: most.Tokens, Cost: int64(most.Cost)})
		return err
	})
	return func(ctx context.Context, billed attempt.Charge) error {
		bill := store.SettleReservationParams{ID: reservation, Tokens: billed.Tokens, Cost: int64(billed.Cost), Estimated: billed.Estimated}
		return insist(ctx, func() error { return store.New(r.DB).SettleReservation(ctx, bill) })
	}, err
}
