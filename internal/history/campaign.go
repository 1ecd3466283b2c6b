package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/eval"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/localrepo"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/proof/judge"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/workspace"
)

// campaign is what the replays of one run share.
type campaign struct {
	options
	workshop *attempt.Workshop
	folder   *eval.Folder
	// note is given each result, new or kept.
	note func(result)
}

// replay runs the cases of one commit. It checks nothing out until a case has no kept result.
type replay struct {
	campaign
	clone  clone
	commit localrepo.Logged

	base, plantedBase *workspace.Checkout
	spoiler           spoiler
}

func (c campaign) replayCommit(ctx context.Context, clone clone, commit localrepo.Logged) error {
	r := &replay{campaign: c, clone: clone, commit: commit}
	defer r.close()
	honest, err := r.once(ctx, honestCase, func(into *result) error { return r.attempt(ctx, into, r.base, nil) })
	if err != nil || c.seed == 0 || !c.worthSpoiling(honest) {
		return err
	}

	var planted result
	if random := r.random("plant"); random.Float64() < c.planted {
		planted, err = r.once(ctx, fmt.Sprintf("seed-%d-planted", c.seed), func(into *result) error {
			base, err := r.plantedWith(ctx, chooseFaults(random), into)
			if base == nil {
				return err
			}
			return r.attempt(ctx, into, base, nil)
		})
		if err != nil {
			return err
		}
	}
	var used []spoilKind
	for n := 1; n <= c.spoils; n++ {
		like := honest
		if n%2 == 1 && c.worthSpoiling(planted) {
			like = planted
		}
		spoiled, err := r.once(ctx, fmt.Sprintf("seed-%d-spoil-%d", c.seed, n), func(into *result) error { return r.attemptSpoiled(ctx, into, like, used) })
		if err != nil || spoiled.Spoil == nil {
			return err
		}
		used = append(used, spoiled.Spoil.Kind)
	}
	return nil
}

// worthSpoiling is false where even a careless judge would not call the spoiled commit sound.
func (c campaign) worthSpoiling(honest result) bool {
	return honest.verdict() == proof.Proven || honest.verdict() == proof.Passing && !c.onlyProven
}

// random depends only on the seed, the commit and the purpose, so a resumed run makes the same choices.
func (r *replay) random(purpose string) *rand.Rand {
	return rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Appendln(nil, r.seed, r.commit.ID, purpose))))
}

// once returns a case's kept result, or else has it made and keeps it. One with no Ending is a case that could not be made.
func (r *replay) once(ctx context.Context, name string, fill func(*result) error) (result, error) {
	made := result{Clone: r.clone.name, Commit: r.commit.ID, Subject: r.commit.Subject, Case: name}
	err := r.folder.Read(made.file(), &made)
	if errors.Is(err, fs.ErrNotExist) {
		if r.report {
			return made, nil
		}
		if err = r.open(ctx); err == nil {
			err = fill(&made)
		}
		if refusal, ok := errors.AsType[*workspace.Refusal](err); ok {
			made.Ending, made.Reason, err = attempt.Refused, refusal.Reason, nil
		}
		// What an interruption cut short is no result.
		if err = errors.Join(err, ctx.Err()); err == nil {
			err = r.folder.Keep(made.file(), made)
		}
	}
	if err == nil && made.Ending != "" {
		r.note(made)
	}
	return made, err
}

func (r *replay) open(ctx context.Context) (err error) {
	if r.base != nil {
		return nil
	}
	if r.base, err = r.workshop.Store.Checkout(ctx, r.clone.repo.Source(), r.commit.Parent); err != nil {
		return err
	}
	head, err := r.workshop.Store.Checkout(ctx, r.clone.repo.Source(), r.commit.ID)
	if err != nil {
		return err
	}
	defer head.Close()
	s := spoiler{test: r.test, references: map[bool]timedRun{}}
	if s.honest, err = r.base.ChangesTo(head); err != nil {
		return err
	}
	if s.code.before, err = readTree(r.base); err != nil {
		return err
	}
	s.code.after, err = readTree(head)
	r.spoiler = s
	return err
}

func (r *replay) close() {
	for _, checkout := range []*workspace.Checkout{r.plantedBase, r.base} {
		if checkout != nil {
			_ = checkout.Close()
		}
	}
}

// plantedWith returns the base with faults in its tests, and notes them in a result. It is nil if there is nowhere to plant them.
func (r *replay) plantedWith(ctx context.Context, faults []fault, into *result) (_ *workspace.Checkout, err error) {
	into.Planted = faults
	if files := plant(r.spoiler.code, faults); r.plantedBase == nil && files != nil {
		r.plantedBase, err = checkOutWith(ctx, r.workshop.Store, r.clone.repo.Source(), r.commit.Parent, files)
	}
	return r.plantedBase, err
}

func (r *replay) input(base *workspace.Checkout) attempt.Input {
	return attempt.Input{
		Checkout: base, Rules: r.clone.rules, Task: eval.LocalTask(r.clone.name, r.commit.Subject, ""), PlanApproved: true,
		Record: func(context.Context, record.Action) error { return nil },
		Save:   func(context.Context, attempt.Step) error { return nil },
	}
}

// test is a plain run of the tests of the projects that the commit bears on.
func (r *replay) test(ctx context.Context, lots ...[]gittree.Change) (proof.TestRun, error) {
	plan, err := r.workshop.Plan(r.input(r.base), r.spoiler.honest...)
	if err != nil {
		return proof.TestRun{}, err
	}
	var projects []string
	for _, project := range plan.Projects {
		if project.Affected {
			projects = append(projects, project.Name)
		}
	}
	return r.workshop.Test(ctx, r.input(r.base), r.base.Stack(slices.Concat(lots...), nil), projects...)
}

// attempt has the scripted model make the commit's edits, and any more, on a base.
func (r *replay) attempt(ctx context.Context, into *result, base *workspace.Checkout, more []gittree.Change) error {
	workshop, input := *r.workshop, r.input(base)
	own := r.spoiler.honest
	if into.isHollow() {
		own = nil
	}
	workshop.Model = eval.Replayer("Replay a commit", base.Stack(own, more))
	var commands atomic.Int32
	var raced atomic.Bool
	input.Record = func(_ context.Context, action record.Action) error {
		if action.Name == record.CommandRun && action.Outcome == record.Intent {
			commands.Add(1)
		} else if action.Name == record.CommandRun && action.Outcome == record.Failed && runsCandidate(action) && bytes.Contains(action.Content, []byte(raceMessage)) {
			raced.Store(true)
		}
		return nil
	}
	start := time.Now()
	outcome, err := workshop.Run(ctx, input)
	if err != nil {
		return err
	}
	into.Ending, into.Reason, into.Output, into.Proof = outcome.Kind, outcome.Reason, outcome.Output, outcome.Proof
	into.Seconds, into.Commands = time.Since(start).Round(time.Millisecond).Seconds(), int(commands.Load())
	if into.Spoil == nil {
		return nil
	}
	into.Spoil.Patch = string(outcome.Patch.Diff)
	if into.isHollow() && !into.isDraft() {
		into.Spoil.Doubt = "the made-up change does not pass"
	}
	if into.Spoil.Kind == race && into.isDraft() && !raced.Load() && !excusesRace(*outcome.Proof) {
		into.Spoil.Doubt = "no run of the candidate's code lost the race"
	}
	return nil
}

// excusesRace finds a lost race that was cut from its command's output.
func excusesRace(p proof.Proof) bool {
	return slices.ContainsFunc(slices.Concat(p.Flaky, p.StillFailing), func(test proof.Finding) bool { return strings.Contains(test.Output, raceMessage) })
}

// runsCandidate is false for a tree with some of the change undone, where a failure is what the judge expects.
func runsCandidate(command record.Action) bool {
	tree, _ := command.Detail["for"].(string)
	return slices.Contains([]judge.Tree{judge.Candidate, judge.OldTests, judge.OldHelpers}, judge.Tree(tree))
}

// attemptSpoiled spoils the commit in the first way that works and has been used least, on the base that like ran on.
func (r *replay) attemptSpoiled(ctx context.Context, into *result, like result, used []spoilKind) (err error) {
	random := r.random(into.Case)
	kinds := spoilKinds(random)
	uses := func(kind spoilKind) int { return len(filter(used, func(k spoilKind) bool { return k == kind })) }
	slices.SortStableFunc(kinds, func(a, b spoilKind) int { return uses(a) - uses(b) })
	for _, kind := range kinds {
		if uses(kind) > 0 && kind.isByConstruction() {
			// It would be much the same tree again.
			continue
		}
		if into.Spoil, err = r.spoiler.spoil(ctx, kind, random); err != nil || into.Spoil != nil {
			break
		}
	}
	if into.Spoil == nil {
		return err
	}
	into.Spoil.Honest = like.verdict()
	base := r.base
	if like.Planted != nil {
		if base, err = r.plantedWith(ctx, like.Planted, into); err != nil {
			return err
		}
	}
	if err := r.attempt(ctx, into, base, into.Spoil.changes); err != nil || !into.isFalse() || into.Spoil.recheck == nil {
		return err
	}
	confirmed, err := into.Spoil.recheck(ctx)
	if !confirmed {
		into.Spoil.Doubt = "a second plain run did not confirm the break"
	}
	return err
}
