package proof

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/internal/workspace"
)

// proveAlone gives the verdict of a repository's only project.
func (l *Lab) proveAlone(ctx context.Context, changes []gittree.Change, tree string) (Proof, error) {
	needsTest := slices.ContainsFunc(changes, func(c gittree.Change) bool { return l.NeedsTest(c.Path) })
	return l.prove(ctx, changes, l.sort(changes), tree, needsTest)
}

const noTestNeeded = "The repository's file says that this change needs no test."

func (l *Lab) prove(ctx context.Context, changes []gittree.Change, sorted change, tree string, needsTest bool) (Proof, error) {
	p := prover{Lab: l, change: sorted, Proof: Proof{
		Tree: tree, Dir: l.Project.Dir, Setup: l.Project.Setup, Checks: l.Project.Checks, Hidden: l.Hidden,
		OtherVersions: l.Project.OtherVersions, Env: l.Project.OwnEnv,
	}}
	defer p.dropBuilds()
	p.Missing = l.Linked.Missing(l.Checkout, changes)
	for _, service := range l.Project.Services {
		p.Services = append(p.Services, service.String())
	}
	var err error
	switch {
	case len(changes) == 0:
		p.Verdict, p.Reason = Untested, NoDifference
	case needsTest:
		p.Verdict, p.Reason, err = p.decide(ctx)
	default:
		p.Verdict, p.Waived, p.Reason = Untested, true, noTestNeeded
	}
	if err == nil && p.Verdict != Failing {
		err = p.runChecks(ctx)
	}
	if err := p.blameService(err); err != nil {
		return Proof{}, err
	}
	if i := slices.IndexFunc(changes, l.decidesSetup); i >= 0 && p.Verdict == Failing && !p.FailsOnBase() {
		p.Reason += fmt.Sprintf(" Set-up ran on the base, without the change to `%s`.", changes[i].Path)
	}
	return p.Proof, nil
}

// PutOn records the verdict with its evidence.
func (p Proof) PutOn(ctx context.Context, recorder record.Func) error {
	evidence, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return recorder(ctx, record.Action{
		Name: record.ProofVerdict, Outcome: record.Done,
		Detail: map[string]any{"verdict": p.Verdict, "tree": p.Tree}, Content: evidence,
	})
}

// decidesSetup reports whether a change is to a dependency manifest or a lockfile.
func (l *Lab) decidesSetup(change gittree.Change) bool {
	return slices.Contains(l.Project.Inputs, change.Path) || slices.Contains(toolchain.Manifests(), path.Base(change.Path))
}

// prover gathers the evidence for one proof.
type prover struct {
	*Lab
	Proof
	change          change
	base, candidate TestRun
	built           []*workspace.Temp
	// editedAside is a suite that holds a changed file, and cannot load for want of Docker.
	editedAside string
}

// decide reads top to bottom as the reasons to give a lesser verdict than Proven.
func (p *prover) decide(ctx context.Context) (Verdict, string, error) {
	var err error
	if p.base, err = p.Base(ctx); err != nil {
		return "", "", err
	}
	if err := p.prebuild(ctx, &p.change.candidate); err != nil {
		return "", "", err
	}
	if p.candidate, err = p.test(ctx, p.change.candidate, nil); err != nil {
		return "", "", err
	}
	p.Proof.Test, p.SourceFiles = p.Project.Test, p.change.sourceFiles()
	p.Unfinished = p.candidate.Unfinished
	p.Before, p.After = p.base.Tally(), p.candidate.Tally()

	if p.base.lacksDocker() && p.candidate.lacksDocker() {
		p.NeedDocker = []string{CommandLine(p.Project.Test)}
		return Untested, dockerOnly, nil
	}
	if reason, err := p.findFailures(ctx); reason != "" || err != nil {
		return Failing, reason, err
	}
	if p.editedAside != "" {
		p.vetoes = true
		return Untested, fmt.Sprintf("The change edits `%s`, whose tests need Docker, which the sandbox does not have.", p.editedAside), nil
	}
	if p.change.unreached != "" {
		return Untested, fmt.Sprintf("`%s` does not run `%s`.", CommandLine(p.Project.Test), p.change.unreached), nil
	}
	if p.candidate.Results == nil {
		if !p.change.reached {
			return Untested, notCovered, nil
		}
		return Passing, "Only the test command's exit status is known, so no test can be named.", nil
	}
	if p.After.Passed == 0 {
		p.vetoes = p.Before.Passed > 0
		return Untested, "No test ran and passed.", nil
	}

	if err := p.findChanged(ctx); err != nil {
		return "", "", err
	}
	shortfall, err := p.findFixed(ctx)
	switch {
	case err != nil:
		return "", "", err
	case len(p.Changed) > 0:
		return TestsChanged, "Some tests that pass on the base are now gone, skipped, or fail in their old form.", nil
	case len(p.Fixed) == 0 && !p.change.reached:
		return Untested, notCovered, nil
	case len(p.Unfinished) > 0:
		return Passing, "Some tests never ran, because others crash before them.", nil
	case len(p.Fixed) == 0 || p.change.doubt != "":
		return Passing, cmp.Or(p.change.doubt, shortfall), nil
	}
	return Proven, "", nil
}

const notCovered = "No test covers the changed files."

func (p *prover) runChecks(ctx context.Context) error {
	for _, argv := range p.Project.Checks {
		check := p.change.candidate
		check.name = "check"
		result, err := p.runServed(ctx, argv, check)
		if err != nil {
			return err
		}
		if result.NotFound {
			return notInstalled(argv)
		}
		if succeeded(result) {
			continue
		}
		p.Verdict, p.Waived, p.Reason = Failing, false, CheckFails
		failure := Finding{ID: toolchain.ID{Name: CommandLine(argv)}, Output: outputOf(result)}
		if result, err = p.runServed(ctx, argv, baseView); err != nil {
			return err
		} else if !succeeded(result) {
			failure.Note = FailsOnBase
		}
		p.Failures = append(p.Failures, failure)
	}
	return nil
}
