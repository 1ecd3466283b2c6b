package main

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/doctor"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// maxGuesses bounds the further set-ups and test runs of one project: two presets, a role and two databases.
const maxGuesses = 5

// improve runs a project, then guesses at its services while tests fail or are skipped. It keeps the fewest that do best.
func (t trials) improve(planned attempt.Planned, project triedProject, run func(triedProject) (triedProject, error)) (triedProject, error) {
	best, err := run(project)
	var trials []string
	try := func(presets []policy.Service) (result triedProject) {
		project.presets = presets
		if result, err = run(project); err == nil {
			trials = append(trials, result.describe())
		}
		return result
	}
	isConfigured := func(preset string) bool {
		return slices.ContainsFunc(planned.Services, func(s toolchain.Service) bool { return s.Name == preset })
	}
	last := best
	for range maxGuesses {
		if err != nil || last.Base != nil && last.Base.exit() == nil && last.Base.Skipped == 0 {
			break
		}
		guess := doctor.NextPresets(last.clues(t.manifests(planned.Dir)), last.presets, isConfigured)
		if guess == nil {
			break
		}
		if last = try(guess); last.beats(best) {
			best = last
		} else if last.Base == nil && best.Base != nil {
			// That server does not start here, which must not spoil the next guess.
			broken, configured := guess[len(guess)-1].Name, isConfigured
			last, isConfigured = best, func(preset string) bool { return preset == broken || configured(preset) }
		}
	}
	if len(best.presets) > 1 && err == nil {
		if alone := try(best.presets[1:]); !best.beats(alone) {
			best = alone
		}
	}
	best.Trials = trials
	return best, err
}

func (t trials) manifests(dir string) (all string) {
	for _, name := range toolchain.Manifests() {
		content, _ := t.input.Checkout.ReadFile(path.Join(dir, name))
		all += "\n" + string(content)
	}
	return all
}

// clues leaves the manifests out if the tests were not reached: no service mends a set-up.
func (p triedProject) clues(manifests string) string {
	if p.Base == nil {
		return p.Refused.Output
	}
	var clues strings.Builder
	for _, finding := range slices.Concat(p.Base.Broken, p.Base.Failures) {
		clues.WriteString(finding.Output + "\n")
	}
	return clues.String() + p.Base.Output + manifests
}

// works says that a run could use it. Tests that fail on the base do not block one, as long as others pass.
func (p triedProject) works() bool {
	return p.Refused == nil && (p.Base == nil || p.Base.Passed > 0 || p.Base.ExitCode == 0 && p.Base.Failed+len(p.Base.Broken) == 0)
}

func allWork(projects []triedProject) bool {
	kept := slices.DeleteFunc(slices.Clone(projects), func(p triedProject) bool { return p.LeftOut })
	return len(kept) > 0 && !slices.ContainsFunc(kept, func(p triedProject) bool { return !p.works() })
}

func (p triedProject) beats(other triedProject) bool {
	return p.works() && (!other.works() || p.Base.Passed > other.Base.Passed)
}

func (p triedProject) describe() string {
	var names []string
	for _, preset := range p.presets {
		names = append(names, preset.Name)
		if details := slices.Concat(strings.Fields(preset.User), preset.Databases); len(details) > 0 {
			names[len(names)-1] += " (" + strings.Join(details, ", ") + ")"
		}
	}
	var result string
	switch {
	case p.Base == nil:
		result = p.Refused.Reason + " " + p.Refused.Remedy
	case p.Base.Counted:
		result = fmt.Sprintf("%d pass, %d fail, %d skipped", p.Base.Passed, p.Base.Failed+len(p.Base.Broken), p.Base.Skipped)
	default:
		result = fmt.Sprint("exit status ", p.Base.ExitCode)
	}
	return strings.TrimSpace(strings.Join(names, " and ") + ": " + result + "\n" + p.firstFailure())
}

const maxTrialExcerpt = 500

// firstFailure shows what still stands in the way, as a guess that is nearly right passes no more tests.
func (p triedProject) firstFailure() string {
	if p.Base == nil || p.Base.exit() == nil {
		return ""
	}
	output := p.Base.Output
	if failures := slices.Concat(p.Base.Broken, p.Base.Failures); len(failures) > 0 {
		output = failures[0].Output
	}
	return strings.ToValidUTF8(output[max(0, len(output)-maxTrialExcerpt):], "")
}
