package proof

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/proof/judge"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// Part is one project's place in the proof of a repository that has several.
type Part struct {
	Name string `json:"name"`
	// Proof is nil if nothing of the project ran. The findings against the change are in the whole proof alone.
	Proof *Proof `json:"proof,omitempty"`
	// Unusable is why a project that only uses or shares the changed files could not be tested.
	Unusable string `json:"unusable,omitempty"`
}

// outcome is a part, with what the verdict over all needs to know of it.
type outcome struct {
	Part
	*Member
	*share
	// unrun are the detected checks of a project that nothing else calls for, and that cannot be set up.
	unrun []CheckResult
}

// Prove gives the verdict on the base plus changes, whose git tree id is tree, over the projects that they affect.
// Call [Labs.Begin] first. The caller completes the proof and records it with [Proof.PutOn].
func (l *Labs) Prove(ctx context.Context, changes []gittree.Change, tree string) (Proof, error) {
	if !l.Several() {
		return l.Members[0].proveAlone(ctx, changes, tree)
	}
	shares := l.share(changes)
	outcomes := make([]outcome, len(l.Members))
	for i, m := range l.Members {
		outcomes[i] = outcome{Part: Part{Name: m.Name}, Member: m, share: shares[m]}
		if err := outcomes[i].run(ctx, changes, tree); err != nil {
			return Proof{}, l.Blame(m, err)
		}
	}
	whole, err := l.proveRest(ctx, outcomes, changes, tree)
	if err != nil {
		return Proof{}, err
	}
	if len(changes) > 0 && whole.Verdict != Failing {
		whole.Verdict, whole.Reason, whole.Waived = l.overall(outcomes, changes)
	}
	for _, c := range changes {
		bearsOn := func(o outcome) bool { return o.owned[c.Path] || o.used[c.Path] }
		if !toolchain.IsProse(c.Path) && l.Bare.NeedsTest(c.Path) && !slices.ContainsFunc(outcomes, bearsOn) {
			whole.Outside = append(whole.Outside, c.Path)
		} else if toolchain.IsCode(c.Path) && !l.isExempt(outcomes, c.Path) && !slices.ContainsFunc(outcomes, func(o outcome) bool { return o.reaches(c) }) {
			whole.Unreached = append(whole.Unreached, c.Path)
		}
	}
	for _, o := range outcomes {
		whole.add(o.Part)
		whole.CheckResults = append(whole.CheckResults, o.unrun...)
	}
	whole.Coverage = mergeCoverage(whole.Coverage, l.unclaimedCoverage(outcomes, changes, whole.Coverage))
	return whole, nil
}

// proveRest gathers what is true of the whole repository, and parses the code that no project has.
func (l *Labs) proveRest(ctx context.Context, outcomes []outcome, changes []gittree.Change, tree string) (Proof, error) {
	isLeft := func(file string) bool {
		return !slices.ContainsFunc(outcomes, func(o outcome) bool { return o.Proof != nil && o.owned[file] })
	}
	if slices.ContainsFunc(changes, func(c gittree.Change) bool { return isLeft(c.Path) && toolchain.SourceKind(c.Path, c.Content) != "" }) {
		if err := l.Bare.Ready(ctx); err != nil {
			return Proof{}, err
		}
	}
	return l.Bare.prove(ctx, assignment{changes: changes, tree: tree, owns: isLeft})
}

func (o *outcome) run(ctx context.Context, changes []gittree.Change, tree string) error {
	isCalledFor := o.tested || o.isAffected() && len(o.Project.Checks) > 0
	if !isCalledFor {
		if ready, err := o.readyForDetected(ctx, changes); !ready {
			return err
		}
	}
	err := o.Ready(ctx)
	if isCalledFor && o.Detected && !o.touched {
		// Nobody has vouched for this project and the change is not to it, so its being broken already does not refuse the run.
		var base TestRun
		if err == nil {
			base, err = o.Base(ctx)
		}
		if obstacle, ok := errors.AsType[*Obstacle](err); ok {
			o.Unusable = obstacle.Reason
			return nil
		} else if err == nil && base.ExitCode != 0 && base.Tally().Passed == 0 {
			o.Unusable = "No test is known to pass on the base."
			return nil
		}
	}
	if err != nil {
		return err
	}

	proof, err := o.prove(ctx, assignment{
		changes: changes, tree: tree, needsTest: o.tested,
		owns: func(file string) bool { return o.owned[file] }, reaches: o.reaches,
	})
	o.Proof = &proof
	return err
}

// reaches reports whether the project's tests can run a changed file.
func (o *outcome) reaches(c gittree.Change) bool {
	return o.used[c.Path] && o.Project.Sorter().Understands(c.Path) || o.owned[c.Path] && o.sort([]gittree.Change{c}, o.Project.Sorter()).Reached
}

// evidence is what the judge needs to know of the project.
func (o *outcome) evidence() judge.Project {
	project := judge.Project{Name: o.Part.Name}
	if o.Unusable != "" {
		project.Unrunnable = "The change affects it, and its tests could not run. " + o.Unusable
	}
	if o.Proof == nil {
		return project
	}
	project.Ruling = judge.Ruling{Verdict: o.Proof.Verdict, Reason: o.Proof.Reason, Doubt: o.Proof.doubt, Vetoes: o.Proof.vetoes}
	project.CanImprove = o.Proof.After != nil && o.Proof.After.Counted && len(o.owned) > 0
	if o.Proof.Verdict == Untested && len(o.Proof.NeedDocker) > 0 && o.Proof.After.Passed == 0 {
		project.Unrunnable = judge.NeedsDocker
	}
	return project
}

func (l *Labs) overall(outcomes []outcome, changes []gittree.Change) (verdict Verdict, reason string, waived bool) {
	var projects []judge.Project
	for _, o := range outcomes {
		projects = append(projects, o.evidence())
	}
	needsTest := slices.ContainsFunc(changes, func(c gittree.Change) bool { return !l.isExempt(outcomes, c.Path) })
	verdict, reason = judge.Overall(projects, needsTest)
	return verdict, reason, reason == judge.NoTestNeeded
}

// isExempt reports whether the repository's file asks for no test of a file, by `no_test` or by `test: none` in each of its projects.
func (l *Labs) isExempt(outcomes []outcome, file string) bool {
	owners := slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return !o.owned[file] })
	return !l.Bare.NeedsTest(file) || len(owners) > 0 && !slices.ContainsFunc(owners, func(o outcome) bool { return o.NeedsTest(file) })
}

// add moves a part's findings into the whole proof, where those who know of only one project look for them.
func (p *Proof) add(part Part) {
	p.Projects = append(p.Projects, part)
	own := part.Proof
	if own == nil {
		return
	}
	p.OtherVersions, own.OtherVersions = slices.Compact(slices.Sorted(slices.Values(append(p.OtherVersions, own.OtherVersions...)))), nil
	own.Missing = nil
	p.Fixed, p.CheckResults = append(p.Fixed, own.Fixed...), append(p.CheckResults, own.CheckResults...)
	p.Coverage, own.Coverage = mergeCoverage(p.Coverage, own.Coverage), nil
	p.Functions, own.Functions = mergeFunctions(p.Functions, own.Functions), nil
	p.NewlyRun, own.NewlyRun = mergeCoverage(p.NewlyRun, own.NewlyRun), nil
	p.Added, own.Added = append(p.Added, own.Added...), nil
	p.Moved, own.Moved = append(p.Moved, own.Moved...), nil
	p.OnlyTests = own.OnlyTests && (p.OnlyTests || p.After == nil) || p.OnlyTests && own.After == nil
	p.Changed, own.Changed = append(p.Changed, own.Changed...), nil
	p.Failures, own.Failures = append(p.Failures, own.Failures...), nil
	p.Flaky, own.Flaky = append(p.Flaky, own.Flaky...), nil
	p.StillFailing, own.StillFailing = append(p.StillFailing, own.StillFailing...), nil
	p.Unrun, own.Unrun = append(p.Unrun, own.Unrun...), nil
	p.Unchecked, own.Unchecked = append(p.Unchecked, own.Unchecked...), nil
	p.Before, p.After, own.Hidden = sum(p.Before, own.Before), sum(p.After, own.After), nil
}

func sum(t, other *Tally) *Tally {
	if t == nil || other == nil {
		return cmp.Or(t, other)
	}
	return &Tally{
		ExitCode: cmp.Or(t.ExitCode, other.ExitCode), Counted: t.Counted || other.Counted,
		Passed: t.Passed + other.Passed, Failed: t.Failed + other.Failed, Skipped: t.Skipped + other.Skipped,
	}
}
