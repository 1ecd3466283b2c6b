package judge

import (
	"fmt"
	"slices"

	"github.com/draftproof/draftproof/internal/toolchain"
)

// examine returns why a run on the candidate counts against the change, if it does.
func (j *judge) examine(now *run) (reason string) {
	switch {
	case now.scope == allTests:
		reason = wholeRunFails(now.Run, j.runs.kept.Run)
	case now.Exceeded != "" && j.runs.atLeast(1, now.on(Base))[0].Exceeded == "":
		reason = "A repeat of some tests was stopped: it " + now.Exceeded + "."
	case !now.IsSound():
		j.doubt("A repeat of some tests on this tree gave no usable result.")
		return ""
	}
	if reason != "" {
		j.Failures = j.Change.commandFailure(now.Run)
		return reason
	}

	suspects := j.unexplained(now)
	// Neither another run nor chance can mend what does not compile.
	against := keep(suspects, func(id toolchain.ID) bool { return id.Name == "" && j.breaksBuild(now, id.Suite) })
	if len(against) == 0 {
		j.refreshBase()
		against = j.withoutExcuse(now, j.withoutDocker(now, suspects))
	}
	for _, failure := range against {
		if j.runs.taken[Base].ever(failure.ID, toolchain.Failed) {
			failure.Note = "fails on the base too, but not in this way"
		}
		j.Failures = append(j.Failures, named(now, failure))
	}
	switch {
	case len(against) == 0:
	case against[0].Name != "":
		return "Some tests fail."
	case now.broken[against[0].Suite].Stage == toolchain.Outside:
		return "The test command reports an error outside any test."
	default:
		return "Some tests do not build or load, so they did not run."
	}
	if now.scope == allTests {
		if reason = j.explainStatus(now); reason != "" {
			j.Failures = j.Change.commandFailure(now.Run)
		}
	}
	return reason
}

// provoke repeats tests on the candidate until one of them fails, or for as long as that is worth trying.
func (j *judge) provoke(tests []Finding) {
	var tried series
	hasFailed := func(test Finding) bool { return tried.ever(test.ID, toolchain.Failed) }
	for len(tests) > 0 && !j.runs.isDone(tried) && !slices.ContainsFunc(tests, hasFailed) {
		tried = append(tried, j.runs.next(j.runs.tests(Candidate, tests)))
	}
}

// unexplained lists a run's failures, less those that an earlier run of its tree has shown in much the same way.
func (j *judge) unexplained(now *run) []Finding {
	return slices.DeleteFunc(now.failures(), func(failure Finding) bool {
		return slices.ContainsFunc(j.explained[treeTest{now.Tree, failure.ID}], func(earlier string) bool {
			return j.messages.compare(failure.Output, earlier, j.outputsOnBase(failure.ID)...) != different
		})
	})
}

// outputsOnBase gives a few of a test's failures, from which to learn what varies in them.
func (j *judge) outputsOnBase(id toolchain.ID) (outputs []string) {
	for _, base := range j.runs.onBase() {
		if test := base.result(id); test.Status == toolchain.Failed && len(outputs) < Repeats {
			outputs = append(outputs, test.Output)
		}
	}
	return outputs
}

// breaksBuild reports whether a suite's compile error counts, whatever the base may show now.
// In a suite that was edited, old errors can hide new ones.
func (j *judge) breaksBuild(now *run, suite string) bool {
	return now.broken[suite].Stage == toolchain.Build &&
		(j.runs.kept.broken[suite].Stage != toolchain.Build || slices.Contains(j.Change.EditedSuites, suite))
}

// named gives a broken suite a name to be listed under.
func named(in *run, failure Finding) Finding {
	if failure.Name == "" {
		if failure.ID = (toolchain.ID{Name: failure.Suite}); in.broken[failure.Name].Stage == toolchain.Outside {
			failure.Note = "outside any test"
		}
	}
	return failure
}

// refreshBase runs some of the base's suites once more: those that had a failure, or a skip that the candidate
// lacks, which may have been a busy minute's; and those that have lost a test, whose name may vary.
func (j *judge) refreshBase() {
	kept := j.runs.kept
	if len(j.runs.taken[Base]) > 0 {
		return
	}
	doubtful := keep(kept.failures(), func(id toolchain.ID) bool { return !needsDocker(kept, id) })
	for _, test := range kept.Results.Tests {
		if test.Status == toolchain.Skipped && j.runs.candidate.status(test.ID) != toolchain.Skipped {
			doubtful = append(doubtful, Finding{ID: test.ID})
		}
	}
	if doubtful = append(doubtful, j.lost()...); len(doubtful) > 0 {
		j.runs.next(j.runs.suites(Base, doubtful))
	}
}

// withoutDocker names what did not run for want of Docker, and returns the other failures.
// Tests say so in their own output, which a change could imitate. So nothing that works on the base is set aside.
func (j *judge) withoutDocker(now *run, suspects []Finding) []Finding {
	base := j.runs.onBase()
	isAside := func(id toolchain.ID) bool {
		if id.Name != "" {
			return needsDocker(now, id) && !base.ever(id, toolchain.Passed)
		}
		works := func(test toolchain.Test) bool { return test.Suite == id.Suite && test.Status == toolchain.Passed }
		return needsDocker(now, id) && !slices.ContainsFunc(base, func(r *run) bool { return slices.ContainsFunc(r.Results.Tests, works) })
	}
	if now == j.runs.candidate {
		for _, suite := range keep(suspects, func(id toolchain.ID) bool { return id.Name == "" && isAside(id) }) {
			if j.NeedDocker = append(j.NeedDocker, suite.Suite); slices.Contains(j.Change.EditedSuites, suite.Suite) {
				j.editedAside = suite.Suite
			}
		}
		for _, test := range now.Results.Tests {
			if isAside(test.ID) {
				j.NeedDocker = append(j.NeedDocker, test.Name)
			}
		}
	}
	return keep(suspects, func(id toolchain.ID) bool { return !isAside(id) })
}

func needsDocker(in *run, id toolchain.ID) bool {
	if id.Name == "" {
		return toolchain.LacksDocker(in.broken[id.Suite].Output)
	}
	return in.result(id).NeedsDocker
}

// withoutExcuse returns those of a run's failures that count against the change, and lists the others.
func (j *judge) withoutExcuse(now *run, suspects []Finding) (against []Finding) {
	for _, suspect := range suspects {
		key := treeTest{now.Tree, suspect.ID}
		j.explained[key] = append(j.explained[key], suspect.Output)
	}
	suspects = j.withoutDependents(now, suspects)
	if against = j.notOnBase(now, suspects); len(against) > 0 {
		return against
	}

	// The base fails these too. If it also passes one, so must the change.
	base := j.runs.onBase()
	var unsteady []Finding
	for _, suspect := range suspects {
		if j.similarityOnBase(now, suspect) == altered {
			j.doubt(failsOtherwise(named(now, suspect).Name))
		}
		if base.ever(suspect.ID, toolchain.Passed) {
			unsteady = append(unsteady, suspect)
		} else {
			against = append(against, j.stillFails(now, suspect)...)
		}
	}
	if len(against) > 0 {
		return against
	}
	return j.neverPassing(now, unsteady)
}

func failsOtherwise(test string) string {
	return fmt.Sprintf("`%s` fails on the base too, but not in quite the same way.", test)
}

// withoutDependents sets aside the new tests that pass among the others and always fail by themselves.
func (j *judge) withoutDependents(now *run, suspects []Finding) []Finding {
	isDependent := func(id toolchain.ID) bool { return j.isNew(now, id) && j.runs.candidate.status(id) == toolchain.Passed }
	if now.scope == allTests || now.Tree != Candidate || len(keep(suspects, isDependent)) == 0 {
		return suspects
	}
	alone := j.runs.atLeast(Repeats, now.Request)
	return slices.DeleteFunc(suspects, func(suspect Finding) bool {
		depends := isDependent(suspect.ID) && alone.steadily(suspect.ID, toolchain.Failed)
		if suspect.Note = "passes only among the other tests"; depends {
			j.Flaky = append(j.Flaky, named(now, suspect))
			j.doubt(fmt.Sprintf("The new test `%s` is flaky, or depends on others: it fails when it runs alone.", named(now, suspect).Name))
		}
		return depends
	})
}

// isNew reports whether the base has never run a test, or loaded a suite.
func (j *judge) isNew(now *run, id toolchain.ID) bool {
	base := j.runs.onBase()
	if id.Name != "" {
		return !base.ever(id, toolchain.Passed) && !base.ever(id, toolchain.Failed)
	}
	return now.broken[id.Suite].Stage != toolchain.Outside && !base.ever(id, toolchain.Failed) && !j.runs.kept.hasTestsOf(id.Suite)
}

// notOnBase runs the base until it has shown each failure too, and returns those that it has not.
func (j *judge) notOnBase(now *run, suspects []Finding) []Finding {
	unshown := func() []Finding {
		return slices.DeleteFunc(slices.Clone(suspects), func(suspect Finding) bool { return j.similarityOnBase(now, suspect) != different })
	}
	open := unshown()
	// One failure that counts settles the verdict.
	if len(open) == 0 || slices.ContainsFunc(open, func(suspect Finding) bool { return j.isNew(now, suspect.ID) }) {
		return open
	}

	alone := j.runs.tests(Base, open)
	before := j.runs.atLeast(Repeats, alone)
	if working := keep(open, func(id toolchain.ID) bool { return before.steadily(id, toolchain.Passed) }); len(working) > 0 {
		after := j.runs.atLeast(Repeats, alone.on(now.Tree))
		if slices.ContainsFunc(working, func(suspect Finding) bool { return after.steadily(suspect.ID, toolchain.Failed) }) {
			return unshown()
		}
	}

	// The failure comes and goes, or needs the other tests. That may be so on the base too, if seldom.
	for _, request := range []Request{alone, now.on(Base)} {
		tried := j.runs.of(request)
		mayShow := func(suspect Finding) bool { return !tried.steadily(suspect.ID, toolchain.Failed) }
		for !j.runs.isDone(tried) && slices.ContainsFunc(unshown(), mayShow) {
			tried = append(tried, j.runs.next(request))
		}
	}
	return unshown()
}

// similarityOnBase finds the failure that is most like a suspect's, among the base's runs for this proof.
func (j *judge) similarityOnBase(now *run, suspect Finding) (best similarity) {
	id, all, outputs := suspect.ID, j.runs.onBase(), j.outputsOnBase(suspect.ID)
	similarityIn := func(base *run) similarity {
		stage := now.broken[id.Suite].Stage
		if base.status(id) != toolchain.Failed || id.Name == "" && base.broken[id.Suite].Stage != stage {
			return different
		}
		if base.result(id).PassedOnRetry && !now.result(id).PassedOnRetry {
			return different
		}
		found := j.messages.compare(suspect.Output, base.result(id).Output, outputs...)
		if found == altered && id.Name == "" && (stage == toolchain.Build || now.breakages[id.Suite] > base.breakages[id.Suite]) {
			return different
		}
		if found == same && failsElsewhere(suspect.Output, base.result(id).Output, j.Change.editedOn(now.Tree)) {
			return altered
		}
		return found
	}
	for _, base := range j.runs.taken[Base] {
		switch found := similarityIn(base); {
		case found <= best:
		case base.scope == now.scope || all.in(base.scope).wavers(id):
			best = max(best, found)
		case now.scope == allTests || now.Tree != Candidate && j.runs.kept.status(id) == toolchain.Failed:
			// A test may fail in a narrower run only for want of the others, unless the full run had it fail too.
			best = max(best, min(found, similarityIn(j.runs.kept)))
		}
		if best == same {
			break
		}
	}
	return best
}

// neverPassing runs both sides again for failures that come and go on the base, and returns those that have come to stay.
func (j *judge) neverPassing(now *run, suspects []Finding) (against []Finding) {
	before, after := j.runs.of(now.on(Base)), j.runs.of(now.Request)
	passes := func(id toolchain.ID) bool { return after.ever(id, toolchain.Passed) }
	isOpen := func(suspect Finding) bool {
		base := j.runs.onBase()
		wavers := func(r *run) bool { return base.in(r.scope).wavers(suspect.ID) }
		return !passes(suspect.ID) && (!before.steadily(suspect.ID, toolchain.Failed) || slices.ContainsFunc(base, wavers))
	}
	for !j.runs.isDone(after) && slices.ContainsFunc(suspects, isOpen) {
		if after = append(after, j.runs.next(now.Request)); slices.ContainsFunc(suspects, isOpen) {
			before = append(before, j.runs.next(now.on(Base)))
		}
	}

	for _, suspect := range suspects {
		switch passed := before.count(suspect.ID, toolchain.Passed); {
		case passes(suspect.ID):
			j.Flaky = append(j.Flaky, named(now, suspect))
		case passed == 0:
			against = append(against, j.stillFails(now, suspect)...)
		case 2*passed >= len(before):
			against = append(against, suspect)
		default:
			j.Flaky = append(j.Flaky, named(now, suspect))
			j.doubt(fmt.Sprintf("`%s` seldom passes on the base and never did with the change, so the change may have broken it.", named(now, suspect).Name))
		}
	}
	return against
}

// stillFails lists a failure that the base always has too. It returns the failure if that is no excuse.
func (j *judge) stillFails(now *run, failure Finding) []Finding {
	isSuite := failure.Name == "" && now.broken[failure.Suite].Stage != toolchain.Outside
	switch {
	case now.Tree != Candidate:
	case now.scope != allTests:
		j.StillFailing = append(j.StillFailing, Finding{ID: named(now, failure).ID, Note: "only when it runs alone"})
	case !isSuite:
		failure.Output = ""
		j.StillFailing = append(j.StillFailing, named(now, failure))
	case !now.anyPassed:
		// Nothing else speaks for the change.
		return []Finding{failure}
	default:
		if j.StillBroken = append(j.StillBroken, failure.Suite); slices.Contains(j.Change.EditedSuites, failure.Suite) {
			j.doubt(fmt.Sprintf("The change edits `%s`, whose tests do not load here, with it or without it.", failure.Suite))
		}
	}
	return nil
}
