package judge

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/draftproof/draftproof/internal/toolchain"
)

// absent is the status of a test that a run did not report.
const absent toolchain.Status = ""

// scope tells apart the choices of tests. Only runs of one scope are alike, since a test may depend on those before it.
type scope string

const allTests scope = ""

func (r Request) scope() scope {
	if r.Only == nil {
		return allTests
	}
	return scope(fmt.Sprintf("%q", r.Only))
}

// on is the same choice of tests on another tree.
func (r Request) on(tree Tree) Request { return Request{Tree: tree, Only: r.Only} }

// run is an observation whose tests have the names by which every other run knows them.
type run struct {
	Observation
	scope scope
	// broken has one entry for a suite, with the output of all its errors.
	broken map[string]toolchain.Breakage
	// breakages counts those errors.
	breakages        map[string]int
	suites           map[string]bool
	anyPassed, taken bool
}

func newRun(o Observation) *run {
	r := &run{Observation: o, scope: o.scope(), broken: map[string]toolchain.Breakage{}, breakages: map[string]int{}}
	r.anyPassed = slices.ContainsFunc(o.Results.Tests, func(test toolchain.Test) bool { return test.Status == toolchain.Passed })
	listed := map[toolchain.Breakage]bool{}
	for _, breakage := range o.Results.Broken {
		// A failed hook may be reported once for each of its tests.
		if listed[breakage] {
			continue
		}
		listed[breakage] = true
		r.breakages[breakage.Suite]++
		if earlier, seen := r.broken[breakage.Suite]; seen {
			breakage.Stage, breakage.Output = earlier.Stage, earlier.Output+"\n"+breakage.Output
		}
		r.broken[breakage.Suite] = breakage
	}
	return r
}

// result is what the run says of a test. One that was cut short or cannot be trusted says nothing.
// An id with no name stands for whether its suite builds, loads and ends well.
func (r *run) result(id toolchain.ID) toolchain.Test {
	if !r.IsSound() {
		return toolchain.Test{}
	}
	if id.Name != "" {
		test, _ := r.Results.Find(id)
		return test
	}
	if breakage, isBroken := r.broken[id.Suite]; isBroken {
		return toolchain.Test{ID: id, Status: toolchain.Failed, Output: breakage.Output}
	}
	if r.scope == allTests || r.hasTestsOf(id.Suite) {
		return toolchain.Test{ID: id, Status: toolchain.Passed}
	}
	return toolchain.Test{}
}

func (r *run) status(id toolchain.ID) toolchain.Status { return r.result(id).Status }

func (r *run) hasTestsOf(suite string) bool {
	if r.suites == nil {
		r.suites = map[string]bool{}
		for _, test := range r.Results.Tests {
			r.suites[test.Suite] = true
		}
	}
	return r.suites[suite]
}

// failures lists the suites that are broken, and then the tests that failed.
func (r *run) failures() (found []Finding) {
	listed := map[string]bool{}
	for _, breakage := range r.Results.Broken {
		if !listed[breakage.Suite] {
			listed[breakage.Suite] = true
			found = append(found, Finding{ID: toolchain.ID{Suite: breakage.Suite}, Output: r.broken[breakage.Suite].Output})
		}
	}
	for _, test := range r.Results.Tests {
		if test.Status == toolchain.Failed {
			found = append(found, Finding{ID: test.ID, Output: test.Output})
		}
	}
	return found
}

// series is some runs, in the order in which they were made.
type series []*run

func (s series) count(id toolchain.ID, status toolchain.Status) (count int) {
	for _, r := range s {
		if r.status(id) == status {
			count++
		}
	}
	return count
}

func (s series) ever(id toolchain.ID, status toolchain.Status) bool { return s.count(id, status) > 0 }

// steadily reports whether a test had one status in every run, of at least [Repeats].
func (s series) steadily(id toolchain.ID, status toolchain.Status) bool {
	return len(s) >= Repeats && s.count(id, status) == len(s)
}

// wavers reports whether a test both passed and failed.
func (s series) wavers(id toolchain.ID) bool {
	return s.ever(id, toolchain.Passed) && s.ever(id, toolchain.Failed)
}

func (s series) in(scope scope) series {
	return slices.DeleteFunc(slices.Clone(s), func(r *run) bool { return r.scope != scope })
}

// A search for a rare result ends after this many runs, or this much of their time.
const (
	maxTries   = 12
	maxTryTime = 2 * time.Minute
)

// isDone reports whether a search has gone on long enough, or has to wait for a run.
func (r *runs) isDone(tried series) bool {
	var took time.Duration
	for _, run := range tried {
		took += run.Took
	}
	return r.needed != nil || len(tried) >= maxTries || len(tried) >= Repeats && took >= maxTryTime
}

// runs hands out the evidence as a pass asks for it. A pass sees only what it has taken,
// so it goes the same way each time, up to the first run that is missing.
type runs struct {
	kept, candidate *run
	all             series
	taken           map[Tree]series
	// needed is the first request that the evidence could not answer.
	needed *Request

	canNarrow bool
	names     *names
}

func newRuns(e Evidence) *runs {
	observed := slices.Concat([]Observation{{Request{Tree: Base}, e.Base}, {Request{Tree: Candidate}, e.Candidate}}, e.Later)
	r := &runs{canNarrow: e.Change.CanNarrow, names: learnNames(observed)}
	for _, o := range observed {
		o.Results = r.names.steadied(r.names.aligned(o.Results))
		r.all = append(r.all, newRun(o))
	}
	r.kept, r.candidate, r.all = r.all[0], r.all[1], r.all[2:]
	r.taken = map[Tree]series{Candidate: {r.candidate}}
	return r
}

// next takes one more run of a request. One that is missing reports nothing.
func (r *runs) next(request Request) *run {
	scope := request.scope()
	at := slices.IndexFunc(r.all, func(run *run) bool { return !run.taken && run.Tree == request.Tree && run.scope == scope })
	var found *run
	if at >= 0 && r.needed == nil {
		found = r.all[at]
	} else {
		r.needed = cmp.Or(r.needed, &request)
		found = newRun(Observation{request, Run{Exceeded: "has not run", Results: &toolchain.Results{}}})
	}
	found.taken, r.taken[request.Tree] = true, append(r.taken[request.Tree], found)
	return found
}

// of lists the runs of a request that have been taken.
func (r *runs) of(request Request) series { return r.taken[request.Tree].in(request.scope()) }

// atLeast takes runs of a request until there are so many.
func (r *runs) atLeast(count int, request Request) series {
	for len(r.of(request)) < count {
		r.next(request)
	}
	return r.of(request)
}

// later lists every run of a tree that was asked for, taken or not.
func (r *runs) later(tree Tree) series {
	return slices.DeleteFunc(slices.Clone(r.all), func(run *run) bool { return run.Tree != tree })
}

// onBase lists the base's runs: the kept one, then those made for this proof.
func (r *runs) onBase() series { return slices.Concat(series{r.kept}, r.taken[Base]) }

// tests asks for these tests. One whose name varies can only be had with its suite.
func (r *runs) tests(tree Tree, tests []Finding) Request {
	return r.request(tree, tests, func(id toolchain.ID) bool { return r.names.varies(id) })
}

// suites asks for the suites that hold these tests.
func (r *runs) suites(tree Tree, tests []Finding) Request {
	return r.request(tree, tests, func(toolchain.ID) bool { return true })
}

func (r *runs) request(tree Tree, tests []Finding, needsSuite func(toolchain.ID) bool) Request {
	request := Request{Tree: tree}
	if !r.canNarrow {
		return request
	}
	for _, test := range tests {
		if needsSuite(test.ID) {
			test.Name = ""
		}
		request.Only = append(request.Only, test.ID)
	}
	slices.SortFunc(request.Only, func(a, b toolchain.ID) int { return cmp.Or(cmp.Compare(a.Suite, b.Suite), cmp.Compare(a.Name, b.Name)) })
	request.Only = slices.Compact(request.Only)
	return request
}

// keep returns the tests that meet a condition.
func keep(tests []Finding, wanted func(toolchain.ID) bool) []Finding {
	var kept []Finding
	for _, test := range tests {
		if wanted(test.ID) {
			kept = append(kept, test)
		}
	}
	return kept
}

// among returns a function that reports whether a test is one of these.
func among(tests []Finding) func(toolchain.ID) bool {
	listed := make(map[toolchain.ID]bool, len(tests))
	for _, test := range tests {
		listed[test.ID] = true
	}
	return func(id toolchain.ID) bool { return listed[id] }
}
