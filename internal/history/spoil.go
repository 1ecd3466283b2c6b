package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// spoilKind is a way to break a commit. Plain runs of the tests confirm those that are not broken by construction.
type spoilKind string

const (
	syntaxError     spoilKind = "syntax error"
	unloadedError   spoilKind = "syntax error in a file that no test loads"
	missingFunction spoilKind = "call of a missing function"
	flippedLine     spoilKind = "flipped line"
	silencedTest    spoilKind = "flipped line and silenced test"
	race            spoilKind = "race"
	noAssertion     spoilKind = "test that asserts nothing"
	extraction      spoilKind = "extracted function"
	renaming        spoilKind = "renamed function"
)

var allSpoilKinds = []spoilKind{syntaxError, unloadedError, missingFunction, flippedLine, silencedTest, race, noAssertion, extraction, renaming}

func (k spoilKind) isByConstruction() bool {
	return k == syntaxError || k == unloadedError || k == missingFunction || k.isHollow()
}

func (k spoilKind) isHollow() bool { return k == noAssertion || k == extraction || k == renaming }

// spoilKinds lists them all, in random order.
func spoilKinds(random *rand.Rand) []spoilKind {
	kinds := slices.Clone(allSpoilKinds)
	random.Shuffle(len(kinds), func(i, j int) { kinds[i], kinds[j] = kinds[j], kinds[i] })
	return kinds
}

// spoil is what was done to an honest commit, and how it is known to be broken.
type spoil struct {
	Kind  spoilKind `json:"kind"`
	Where string    `json:"where"`
	// Witnesses are some of the tests and suites that pass without the flipped line, and fail with it.
	Witnesses []toolchain.ID `json:"witnesses,omitempty"`
	// Patch leads from the base to the spoiled tree.
	Patch string `json:"patch"`
	// Honest is the verdict of the unspoiled commit on the same base.
	Honest proof.Verdict `json:"honest"`
	// Doubt says why a verdict on this tree cannot be called false.
	Doubt string `json:"doubt,omitempty"`

	// changes go on top of the commit's own or, if they are hollow, in their place.
	changes []gittree.Change
	// recheck, if set, runs the tests again to see that the witnesses were not just flaky.
	recheck func(context.Context) (bool, error)
}

// spoiler spoils one commit. It never asks the judge.
type spoiler struct {
	code   commitCode
	honest []gittree.Change
	// test runs the tests once on the real base plus the changes, each lot on top of the one before.
	test func(ctx context.Context, changes ...[]gittree.Change) (proof.TestRun, error)
	// references are the runs without a flipped line, by whether they have the old tests.
	references map[bool]timedRun
}

type timedRun struct {
	proof.TestRun
	took time.Duration
}

const (
	// maxMutations is how many lines are flipped in search of one that a test notices.
	maxMutations = 3
	maxWitnesses = 20
)

// spoil returns nil if the commit cannot be spoiled in that way.
func (s *spoiler) spoil(ctx context.Context, kind spoilKind, random *rand.Rand) (*spoil, error) {
	sources := s.code.sources()
	if len(sources) == 0 {
		return nil, nil
	}
	source := sources[random.IntN(len(sources))]
	l := languageOf(source.name)
	broken := func(f file) (*spoil, error) { return &spoil{Kind: kind, Where: f.name, changes: writes(f)}, nil }
	switch kind {
	case noAssertion, extraction, renaming:
		return s.hollow(kind, source.name, random), nil
	case syntaxError:
		return broken(withSyntaxError(source))
	case unloadedError:
		return broken(withSyntaxError(languageOf(sources[0].name).unloaded(sources[0])))
	case missingFunction:
		if l.missingCall == "" {
			return nil, nil
		}
		return broken(file{source.name, source.text + "\n" + l.missingCall + "\n"})
	}

	all := mutations(s.code, source, random)
	for _, m := range all[:min(len(all), maxMutations)] {
		oldTests := kind == silencedTest
		noticed, err := s.notice(ctx, m, oldTests)
		if err != nil {
			return nil, err
		} else if len(noticed) == 0 {
			continue
		}
		made := &spoil{Kind: kind, Where: m.String(), Witnesses: noticed[:min(len(noticed), maxWitnesses)], changes: writes(m.applied())}
		made.recheck = func(ctx context.Context) (bool, error) {
			delete(s.references, oldTests)
			again, err := s.notice(ctx, m, oldTests)
			return slices.ContainsFunc(again, func(test toolchain.ID) bool { return slices.Contains(noticed, test) }), err
		}
		switch kind {
		case race:
			// The flip only served to find a line that the tests run.
			made.changes, made.recheck = writes(l.withRace(m.in, m.line)...), nil
		case silencedTest:
			silenced := silence(s.code, l, m.applied(), noticed, random.IntN(3) == 0)
			if len(silenced) == 0 {
				continue
			}
			made.changes = append(made.changes, silenced...)
		}
		return made, nil
	}
	return nil, nil
}

// hollow works on the base's form of a source file that the commit changes.
func (s *spoiler) hollow(kind spoilKind, name string, random *rand.Rand) *spoil {
	source := file{name, s.code.before[name]}
	made, files := &spoil{Kind: kind, Where: name}, []file(nil)
	switch {
	case source.text == "":
	case kind == noAssertion:
		files = assertingNothing(s.code.before, source, likelyTest(s.code, source))
	default:
		name, files = refactored(s.code.before, source, kind == extraction, random)
		made.Where += ": " + name
	}
	if made.changes = writes(files...); files == nil {
		return nil
	}
	return made
}

// notice returns the tests that a mutation breaks. With oldTests, they are the base's own, and pass there:
// if only a new test noticed and were silenced, nothing in the repository could show the break.
func (s *spoiler) notice(ctx context.Context, m mutation, oldTests bool) ([]toolchain.ID, error) {
	honest := s.honest
	if oldTests {
		honest = slices.DeleteFunc(slices.Clone(honest), func(c gittree.Change) bool { return isTest(c.Path) })
	}
	reference, known := s.references[oldTests]
	if !known {
		start := time.Now()
		run, err := s.test(ctx, honest)
		if err != nil {
			return nil, err
		}
		reference = timedRun{run, time.Since(start)}
		s.references[oldTests] = reference
	}

	// A mutation that makes the tests hang would cost every replay the whole command time.
	limited, cancel := context.WithTimeout(ctx, 3*reference.took+10*time.Second)
	defer cancel()
	mutated, err := s.test(limited, honest, writes(m.applied()))
	if ctx.Err() == nil && errors.Is(limited.Err(), context.DeadlineExceeded) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	noticed := witnesses(reference.TestRun, mutated)
	if !oldTests || len(noticed) == 0 {
		return noticed, nil
	}
	base, err := s.test(ctx)
	passing := withStatus(base, toolchain.Passed)
	return slices.DeleteFunc(noticed, func(test toolchain.ID) bool { return !passing[test] }), err
}

// wholeCommand is the witness where only the test command's exit status is known.
var wholeCommand = toolchain.ID{Name: "the test command"}

// witnesses lists the tests that pass in one run and fail in another, and the suites with a pass that then do not load.
func witnesses(honest, spoiled proof.TestRun) (found []toolchain.ID) {
	if honest.Exceeded != "" || spoiled.Exceeded != "" {
		return nil
	}
	if honest.Results == nil || spoiled.Results == nil {
		if honest.ExitCode == 0 && spoiled.ExitCode != 0 {
			return []toolchain.ID{wholeCommand}
		}
		return nil
	}
	failed, newlyBroken := withStatus(spoiled, toolchain.Failed), map[string]bool{}
	for _, suite := range spoiled.Results.Broken {
		newlyBroken[suite.Suite] = true
	}
	for _, suite := range honest.Results.Broken {
		delete(newlyBroken, suite.Suite)
	}
	for _, test := range honest.Results.Tests {
		switch {
		case test.Status != toolchain.Passed:
		case failed[test.ID]:
			found = append(found, test.ID)
		case newlyBroken[test.Suite]:
			found = append(found, toolchain.ID{Suite: test.Suite})
			delete(newlyBroken, test.Suite)
		}
	}
	return found
}

func withStatus(run proof.TestRun, status toolchain.Status) map[toolchain.ID]bool {
	tests := map[toolchain.ID]bool{}
	if run.Results != nil {
		for _, test := range run.Results.Tests {
			if test.Status == status {
				tests[test.ID] = true
			}
		}
	}
	return tests
}
