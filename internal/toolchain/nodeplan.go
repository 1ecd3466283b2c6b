package toolchain

import (
	"slices"
	"strings"
)

func (r nodeRepo) expand(dir string, argv ...string) []nodeStep {
	expander := nodeExpander{nodeRepo: r}
	return expander.expand(nodeStep{dir: dir, words: nodeWords(argv...)})
}

// plan returns the runners inside a test command and the steps that they need, or nil if there is no runner.
func (r nodeRepo) plan(test []string) []nodeStep {
	steps := nodeNeeded(nodeUpToLastCheck(r.expand(r.dir, test...)))
	if len(steps) == 0 {
		return nil
	}
	return append(nodeLacking(r.installBuilds(), steps), steps...)
}

func nodeNeeded(steps []nodeStep) []nodeStep {
	return slices.DeleteFunc(slices.Clone(steps), func(step nodeStep) bool { return step.needless })
}

// nodeLacking returns the builds that steps do not run before their first runner.
func nodeLacking(builds, steps []nodeStep) []nodeStep {
	if first := slices.IndexFunc(steps, func(step nodeStep) bool { return step.runner != nil }); first >= 0 {
		steps = steps[:first]
	}
	return slices.DeleteFunc(builds, func(build nodeStep) bool {
		return slices.ContainsFunc(steps, func(step nodeStep) bool { return step.dir == build.dir && step.line() == build.line() })
	})
}

// testCommand is the package's own test script where all of it is needed, and else the part that is.
func (r nodeRepo) testCommand() []string {
	manager := r.manager()
	command := []string{manager, "test"}
	if !r.hasTests(r.dir) {
		if r.dir != r.root || !slices.ContainsFunc(r.members, r.hasTests) {
			return nil
		}
		switch {
		case manager == "pnpm":
			command = []string{"pnpm", "--recursive", "test"}
		case manager == "yarn" && r.isBerry():
			command = []string{"yarn", "workspaces", "foreach", "--all", "run", "test"}
		default:
			command = []string{"npm", "test", "--workspaces", "--if-present"}
		}
	}

	all := r.expand(r.dir, command...)
	if len(nodeNeeded(all)) == 0 {
		return nil
	}
	steps := []nodeStep{{dir: r.dir, words: nodeWords(command...)}}
	if nodeRunsTests(all) {
		all = nodeUpToLastCheck(all)
	}
	needed := nodeNeeded(all)
	if len(needed) < len(all) && !slices.ContainsFunc(needed, func(step nodeStep) bool { return step.dir != r.dir }) {
		steps = needed
	}
	builds := r.installBuilds()
	if len(builds) == 0 && !slices.ContainsFunc(needed, nodeBuilds) {
		builds = r.missingBuilds()
	}
	steps = append(nodeLacking(builds, needed), steps...)
	if len(steps) == 1 && steps[0].line() == strings.Join(command, " ") {
		return command
	}
	return r.spell(steps)
}

// spell makes one command of steps.
func (r nodeRepo) spell(steps []nodeStep) []string {
	exec, execLine := []string{"npx"}, []string{"npx", "-c"}
	if r.manager() == "pnpm" {
		exec, execLine = []string{"pnpm", "exec"}, []string{"pnpm", "-c", "exec"}
	}
	var lines []string
	for _, step := range steps {
		if step.dir == r.dir {
			lines = append(lines, step.line())
		} else {
			lines = append(lines, "(cd "+nodeWords(nodeRelative(r.dir, step.dir))[0].source+" && "+step.line()+")")
		}
	}
	only := steps[0]
	needsShell := func(word nodeWord) bool {
		return strings.ContainsAny(word.source, "$`\\") || word.source == word.text && strings.ContainsAny(word.text, "*?[{~")
	}
	if len(steps) > 1 || only.dir != r.dir || only.whole != "" || len(only.env) > 0 || slices.ContainsFunc(only.words, needsShell) {
		return append(execLine, strings.Join(lines, " && "))
	}
	if slices.Contains([]string{"node", "npm", "npx", "pnpm", "yarn"}, only.word(0)) {
		exec = nil
	}
	for _, word := range only.words {
		exec = append(exec, word.text)
	}
	return exec
}
