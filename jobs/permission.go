package jobs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

// maxRefusalsTold is how many people a day one issue tells that they may not ask, so that many accounts cannot flood it either.
const maxRefusalsTold = 5

// serves is false for the accounts of strangers: anyone can install a public App. They get no token.
func (w *Workers) serves(ctx context.Context, repository string) (bool, error) {
	identity, err := w.App.Identity(ctx)
	account, _, _ := strings.Cut(repository, "/")
	return err == nil && w.Policy.Serves(account, identity.Owner), err
}

// authorise reports whether the sender may start or steer a run. If tell is set, someone who may not is told so.
func (d *delivery) authorise(ctx context.Context, kind store.Kind, tell bool) (bool, error) {
	served, err := d.serves(ctx, d.event.Repository.FullName)
	if err != nil {
		return false, err
	}
	if !served {
		account, _, _ := strings.Cut(d.event.Repository.FullName, "/")
		return false, d.turnAway(ctx, kind, false, &app.Refusal{
			Reason: fmt.Sprintf("The account %s is not served.", account), Remedy: "Add it to `accounts` in the policy.",
		})
	}
	err = d.requireWriter(ctx, d.event.Sender.Login)
	if refusal, ok := errors.AsType[*app.Refusal](err); ok {
		if !tell {
			return false, nil
		}
		return false, d.turnAway(ctx, kind, true, refusal)
	}
	return err == nil, err
}

// requireWriter looks the permission up live: a label proves nothing, as triagers, bots and issue templates apply them too.
func (d *delivery) requireWriter(ctx context.Context, login string) error {
	allowed, err := d.repo.CanWrite(ctx, login)
	if err != nil {
		return err
	}
	check := record.Action{Name: record.PermissionCheck, Outcome: record.Done, Actor: login}
	if allowed {
		return d.record(ctx, check)
	}
	check.Outcome = record.Refused
	if err := d.record(ctx, check); err != nil {
		return err
	}
	return &app.Refusal{
		Reason: fmt.Sprintf("That takes a person with write access, and `%s` is not one.", login),
		Remedy: "A maintainer can read the issue and, if they agree, comment `/draftproof retry`.",
	}
}

// turnAway records a request that never becomes a live run.
func (d *delivery) turnAway(ctx context.Context, kind store.Kind, tell bool, refusal *app.Refusal) error {
	if d.issue == 0 {
		return nil
	}
	outcome, err := json.Marshal(attempt.Outcome{Kind: attempt.Refused, Reason: refusal.Reason, Remedy: refusal.Remedy})
	if err != nil {
		return err
	}
	event := d.event
	return d.transactOnIssue(ctx, event.Repository.ID, d.issue, func(tx pgx.Tx, queries *store.Queries) error {
		// Whoever keeps asking is told once, so that they cannot make us flood the issue.
		told, err := queries.RefusedBefore(ctx, event.Repository.ID, d.issue, event.Sender.Login)
		if err != nil {
			return err
		}
		others, err := queries.PeopleRefusedToday(ctx, event.Repository.ID, d.issue)
		if err != nil {
			return err
		}
		run, err := queries.InsertRefusedRun(ctx, store.InsertRefusedRunParams{
			InstallationID: event.Installation.ID, RepositoryID: event.Repository.ID, Repository: event.Repository.FullName,
			Issue: d.issue, PullNumber: event.PullNumber(), Kind: kind, Requester: event.Sender.Login, Delivery: d.guid,
			Reason: d.Audit.Text(refusal.Reason), Outcome: outcome,
		})
		if errors.Is(err, pgx.ErrNoRows) {
			return nil
		} else if err != nil {
			return err
		}
		return d.announceEnd(ctx, tx, run, refusal.Remedy, tell && !told && others < maxRefusalsTold)
	})
}
