package toolchain

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// nodeCall is a package manager's command line, taken apart.
type nodeCall struct {
	// words start with the name of the script or program.
	words []nodeWord
	dir   string
	// filters choose among the workspace's members.
	filters                           []string
	inMembers, isScript, exec, isLine bool
}

func readNodeCall(step nodeStep) nodeCall {
	manager := step.word(0)
	call := nodeCall{dir: step.dir, exec: manager == "npx"}
	for at := 1; at < len(step.words); at++ {
		name, value, hasValue := strings.Cut(step.word(at), "=")
		takeValue := func() string {
			if hasValue {
				return value
			}
			at++
			return step.word(at)
		}
		switch named := len(call.words) > 0; {
		// Only npm reads options of its own after the script's name.
		case named && (name == "--" || manager != "npm"):
			call.words = append(call.words, nodeArguments(step.words[at:at+1])...)
			call.words = append(call.words, step.words[at+1:]...)
			return call
		case slices.Contains([]string{"--workspaces", "-ws", "--ws", "-r", "--recursive", "workspaces", "foreach"}, name):
			call.inMembers = true
		case slices.Contains([]string{"--workspace", "workspace", "--filter", "-F"}, name), name == "-w" && manager == "npm":
			call.inMembers, call.filters = true, append(call.filters, takeValue())
		case slices.Contains([]string{"--prefix", "--dir", "-C", "--cwd"}, name):
			call.dir = path.Join(call.dir, takeValue())
		case name == "-c", name == "--call", name == "--shell-mode":
			call.isLine = true
		case strings.HasPrefix(name, "-"):
		case !named && !call.isScript && (name == "run" || name == "run-script"):
			call.isScript = true
		case !named && !call.isScript && name == "exec":
			call.exec = true
		default:
			call.words = append(call.words, step.words[at])
		}
	}
	return call
}

// managed follows a call of npm, npx, pnpm or yarn.
func (e *nodeExpander) managed(step nodeStep) []nodeStep {
	call := readNodeCall(step)
	if len(call.words) == 0 {
		return nil
	}
	name, arguments, inner := call.words[0].text, call.words[1:], nodeStep{dir: call.dir, env: step.env, words: call.words}
	if name == "t" {
		name = "test"
	}
	switch {
	case call.isLine:
		return e.expandLine(name, inner)
	case !call.isScript && (step.has("audit", "outdated") || slices.Contains([]string{"install", "ci", "ls", "dedupe"}, name)):
		step.needless = true
		return []nodeStep{step}
	case call.inMembers && !call.exec:
		// The package manager knows the order in which to build.
		if steps := e.inMembers(inner, name, call.filters, arguments...); nodeRunsTests(steps) || nodeNeedlessScript.MatchString(name) {
			return steps
		}
		return nil
	case !call.exec && e.script(call.dir, name) != "":
		step.dir = call.dir
		return e.call(step, name, arguments)
	case call.exec || step.word(0) != "npm":
		return e.expand(inner)
	}
	return nil
}

// inMembers runs a script in each member of the workspace that has it.
func (e *nodeExpander) inMembers(from nodeStep, name string, filters []string, arguments ...nodeWord) (steps []nodeStep) {
	for _, from.dir = range e.members {
		if e.script(from.dir, name) == "" || !e.isChosen(from.dir, filters) {
			continue
		}
		own := e.call(from, name, arguments)
		steps = append(steps, nodeUpToLastCheck(own)...)
	}
	return steps
}

func (e *nodeExpander) isChosen(member string, filters []string) bool {
	name := e.manifest(member).Get("name").String()
	chosen := !slices.ContainsFunc(filters, func(filter string) bool { return !strings.HasPrefix(filter, "!") })
	for _, filter := range filters {
		filter, excludes := strings.CutPrefix(filter, "!")
		filter = strings.Trim(strings.TrimSuffix(filter, "..."), "{}")
		if doublestar.MatchUnvalidated(filter, name) || doublestar.MatchUnvalidated(filter, path.Base(name)) ||
			doublestar.MatchUnvalidated(path.Join(e.root, filter, "**"), member) {
			chosen = !excludes
		}
	}
	return chosen
}

var (
	nodeLaterCheck = regexp.MustCompile(`(?i)^((node|tsx|ts-node|sh|bash) |\./)|test|check|verify|smoke`)
	nodeAfterwork  = regexp.MustCompile(`(?i)\b(l|code)?cov(er\w*)?\b|report|badge|clean|tear-?down|publish|upload|deploy|docker|\b(rm|rimraf)\b`)
)

// nodeUpToLastCheck marks as needless what follows the last runner, unless it checks the code too.
func nodeUpToLastCheck(steps []nodeStep) []nodeStep {
	for at := len(steps) - 1; at >= 0 && steps[at].runner == nil; at-- {
		line := steps[at].line()
		steps[at].checks = !steps[at].needless && nodeRunsTests(steps[:at]) && nodeLaterCheck.MatchString(line) && !nodeAfterwork.MatchString(line)
		steps[at].needless = !steps[at].checks
	}
	return steps
}
