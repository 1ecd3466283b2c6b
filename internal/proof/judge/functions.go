package judge

import (
	"slices"
	"time"

	"github.com/draftproof/draftproof/internal/toolchain"
)

// Function is a function that the change edits or, if only tests changed, one that they now run.
type Function struct {
	File string `json:"file"`
	Name string `json:"name"`
	Line int    `json:"line"`
	New  bool   `json:"new,omitempty"`
	// Outcome is set beforehand for a function that there is no use in undoing.
	Outcome Outcome `json:"outcome"`
	// Emptied says that it was undone by emptying it, and not by putting its old body back.
	Emptied bool `json:"emptied,omitempty"`
	// CaughtBy is the test that then failed.
	CaughtBy *Finding `json:"caught_by,omitempty"`

	// Undoings are the ways to undo it, the best first.
	Undoings []Undoing `json:"-"`
}

// HowUndone completes a sentence about what a test does without the function.
func (f Function) HowUndone() string {
	if f.Emptied {
		return "when it is emptied"
	}
	return "with its old body"
}

// Undoing is the candidate with one function undone.
type Undoing struct {
	Tree    Tree
	Emptied bool
}

// Outcome is what came of undoing a function.
type Outcome string

// The outcomes.
const (
	// Caught means that a test failed by its own assertion.
	Caught Outcome = "caught"
	// Crashed means that tests only panicked, threw, hung or failed to load.
	Crashed   Outcome = "crashed"
	Unnoticed Outcome = "unnoticed"
	NeverRan  Outcome = "never-ran"
	// Moved means that its code was only extracted, renamed or moved.
	Moved Outcome = "moved"
	// Unbuildable means that no way to undo it compiles.
	Unbuildable Outcome = "unbuildable"
	NotTried    Outcome = "not-tried"
)

// MaxUndone is how many trees with an undone function a proof tries.
const MaxUndone = 7

const (
	// maxUndoTime ends the tries that can no longer change the verdict.
	maxUndoTime = 2 * time.Minute
	// quickRun is the time below which choosing tests saves less than a second run costs.
	quickRun = 2 * time.Second
)

// undoer undoes functions one at a time, to learn which test notices.
type undoer struct {
	*judge
	// hopefuls are the candidate's passing tests that are not known to pass without the change.
	hopefuls []Finding
	tries    int
	took     time.Duration
	// surprising are tests that pass on the base and the candidate, yet failed between the two.
	surprising []Finding
	// obstacle says why a test that caught a function did not decide.
	obstacle string
}

// undoFunctions gives each function its outcome. If no test has decided the proof yet, one that catches a function may.
func (j *judge) undoFunctions(hopefuls []Finding) (obstacle string) {
	u := undoer{judge: j, hopefuls: hopefuls}
	j.Functions = slices.Clone(j.Change.Functions)
	// Every function gets one try before any gets a second.
	for pass := range 2 {
		for i := range j.Functions {
			f := &j.Functions[i]
			if pass == 0 && f.Outcome == "" || pass == 1 && f.Outcome != Caught && f.Emptied {
				u.undo(f)
			}
		}
	}
	// Functions that depend on each other explain that, but so does a race that the candidate's run has won.
	j.steadyOnCandidate(j.runs.tests(Candidate, u.surprising), u.surprising)
	return u.obstacle
}

// undo tries a function's next form that builds.
func (u *undoer) undo(f *Function) {
	if f.Outcome == "" {
		f.Outcome = NotTried
	}
	if !f.New && !u.Change.OnlyTests() && len(u.hopefuls) == 0 {
		// Every test passes with all of the old code.
		f.Outcome = Unnoticed
		return
	}
	for len(f.Undoings) > 0 && u.tries < MaxUndone && (u.took < maxUndoTime || u.mayDecide(*f, f.Undoings[0])) {
		form := f.Undoings[0]
		f.Undoings, u.tries = f.Undoings[1:], u.tries+1
		outcome, catcher := u.try(*f, form)
		if outcome == Unbuildable {
			if f.Outcome == NotTried {
				f.Outcome = Unbuildable
			}
			continue
		}
		if outcome == Caught || f.Outcome != Crashed {
			f.Outcome, f.Emptied, f.CaughtBy = outcome, form.Emptied, catcher
		}
		if u.FixedOn == form.Tree {
			u.Undone = f
		}
		return
	}
}

// mayDecide is false for emptying a function that existed, which shows only that it was needed before.
func (u *undoer) mayDecide(f Function, form Undoing) bool {
	return len(u.Fixed) == 0 && len(u.hopefuls) > 0 && !u.Change.OnlyTests() && (f.New || !form.Emptied)
}

func (u *undoer) next(request Request) *run {
	run := u.runs.next(request)
	u.took += run.Took
	return run
}

func (u *undoer) try(f Function, form Undoing) (Outcome, *Finding) {
	// The other tests pass with the old body too, but may notice an empty one.
	othersCount := form.Emptied && !u.Change.OnlyTests()
	request := Request{Tree: form.Tree}
	if len(u.hopefuls) > 0 && (!othersCount || u.runs.candidate.Took >= quickRun) {
		request = u.runs.suites(form.Tree, u.hopefuls)
	}
	run := u.next(request)
	if u.doesNotBuild(run) {
		return Unbuildable, nil
	}
	if isFixed := among(u.Fixed); !form.Emptied {
		u.surprising = append(u.surprising, keep(u.noticing(run, true), func(id toolchain.ID) bool {
			return u.runs.kept.status(id) == toolchain.Passed && !u.isNewOrEdited(id) && !isFixed(id)
		})...)
	}
	failing := u.noticing(run, othersCount)
	if len(failing) == 0 && !u.crashes(run) && othersCount && run.scope != allTests {
		run = u.next(Request{Tree: form.Tree})
		failing = u.noticing(run, true)
	}
	asserting := keep(failing, func(id toolchain.ID) bool { return run.result(id).Asserted })
	switch {
	case len(asserting) > 0:
		if u.mayDecide(f, form) {
			if u.decide(run, keep(asserting, among(u.hopefuls))); len(u.Fixed) > 0 {
				u.FixedOn, asserting = form.Tree, u.Fixed
			}
		}
		return Caught, new(asserting[0])
	case len(failing) > 0:
		return Crashed, &failing[0]
	case u.crashes(run):
		return Crashed, nil
	}
	return Unnoticed, nil
}

func (u *undoer) doesNotBuild(r *run) bool {
	return slices.ContainsFunc(r.Results.Broken, func(b toolchain.Breakage) bool {
		return b.Stage == toolchain.Build && u.runs.candidate.breakages[b.Suite] == 0
	})
}

// crashes reports whether a run went wrong outside any test, in a way that the candidate's did not.
func (u *undoer) crashes(r *run) bool {
	return !r.IsSound() || slices.ContainsFunc(r.Results.Broken, func(b toolchain.Breakage) bool { return u.runs.candidate.breakages[b.Suite] == 0 })
}

// noticing lists the tests that fail in a run and are steady on the candidate, the hopefuls first.
func (u *undoer) noticing(r *run, withOthers bool) []Finding {
	isFlaky, isHopeful := among(u.Flaky), among(u.hopefuls)
	notices := func(id toolchain.ID) bool {
		return r.status(id) == toolchain.Failed && !r.result(id).PassedOnRetry && !isFlaky(id) &&
			u.runs.candidate.status(id) == toolchain.Passed && !u.runs.later(Candidate).ever(id, toolchain.Failed)
	}
	failing := keep(u.hopefuls, notices)
	for i := range failing {
		failing[i].Output = r.result(failing[i].ID).Output
	}
	if withOthers {
		failing = append(failing, keep(r.failures(), func(id toolchain.ID) bool { return id.Name != "" && !isHopeful(id) && notices(id) })...)
	}
	return withoutParents(failing)
}

// decide lists as fixed the tests that always fail by an assertion while a function is undone.
func (u *undoer) decide(first *run, steady []Finding) {
	isHopeful := among(u.hopefuls)
	// A tree that is worse than the base does not stand for the lack of the change: the function does work that other code did before.
	breaksOldTests := func(r *run) bool {
		isOld := func(test Finding) bool { return !isHopeful(test.ID) && u.runs.kept.status(test.ID) == toolchain.Passed }
		if slices.ContainsFunc(u.noticing(r, true), isOld) {
			u.obstacle = doesOldWork
			return true
		}
		return u.crashes(r)
	}
	if len(steady) == 0 || breaksOldTests(first) {
		return
	}
	alone := u.runs.tests(first.Tree, steady)
	for round := 1; round < Repeats && len(steady) > 0; round++ {
		request := alone
		if round == 1 && first.scope != allTests {
			request.Only = nil
		}
		again := u.next(request)
		if breaksOldTests(again) {
			return
		}
		steady = keep(steady, func(id toolchain.ID) bool { return again.status(id) == toolchain.Failed && again.result(id).Asserted })
	}
	u.Fixed = u.steadyOnCandidate(alone, steady)
}
