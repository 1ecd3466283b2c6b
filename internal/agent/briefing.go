package agent

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// MaxIssueText is the longest issue to work from: of a longer one, the model would get less than half.
const MaxIssueText = 2 * maxIssueBytes

// Bounds on the first message, which is part of every request.
const (
	maxIssueBytes        = 48 << 10
	maxCommentBytes      = 8 << 10
	maxCommentsBytes     = 32 << 10
	maxInstructionsBytes = 32 << 10
	maxHiddenNames       = 30
	maxMissingBytes      = 8 << 10
	maxHiddenBytes       = 2 << 10
)

const (
	maxSubjects      = 8
	maxSubjectsBytes = 1 << 10
)

//go:embed prompt.txt
var promptText string

// prompt holds nothing of the task, so every run shares its place in the provider's cache.
func (l *loop) prompt() string {
	root, scratch := l.Editor.Roots()
	return strings.NewReplacer("{root}", root, "{scratch}", scratch).Replace(promptText)
}

// briefing is the first message. What stays the same between a repository's runs comes first.
func (l *loop) briefing() string {
	task, m := l.Task, l.compose()
	for _, document := range task.Instructions {
		m.quote("repository-instructions", document.Path+":\n"+document.Text, maxInstructionsBytes/len(task.Instructions))
	}
	m.say("%s", untrusted("repository-layout", l.layout()))
	if len(task.ReadOnly) > 0 {
		m.say("The file tools may also read, list and search these sources: %s", strings.Join(task.ReadOnly, ", "))
	}
	m.generators(task.Generators)
	m.dependencies(task.Dependencies)

	m.issue(task)
	m.comments(task.Comments)
	if task.Pull != 0 {
		m.say("Earlier work on this issue is committed, as pull request %d.", task.Pull)
		m.pull(task, true)
	}
	if task.News != nil {
		m.feedback(task.unheard())
	}
	m.closing(fmt.Sprintf("Resolve this issue, number %d of %s.", task.Number, task.Repository), l.Config)
	return m.String()
}

// titleStyle follows the first edit, so that no request pays for it until there is something to name. It is no result, which may be hidden.
func (l *loop) titleStyle() string {
	subjects := l.Task.Subjects[:min(len(l.Task.Subjects), maxSubjects)]
	if len(subjects) == 0 {
		return ""
	}
	m := l.compose()
	m.say("When you finish, write the title in the style of these.")
	m.quote("commit-subjects", strings.Join(subjects, "\n"), maxSubjectsBytes)
	return m.String()
}

// layout is untrusted, as the repository chooses its file names and its test command.
func (l *loop) layout() string {
	var out strings.Builder
	fmt.Fprintf(&out, "Top folder:\n%s", l.Editor.Overview())
	if hidden := l.Editor.Hidden(); len(hidden) > 0 {
		fmt.Fprintf(&out, "Hidden from you and from commands, %d in all:", len(hidden))
		var names strings.Builder
		for _, name := range hidden[:min(len(hidden), maxHiddenNames)] {
			names.WriteString(" " + strconv.Quote(name))
		}
		out.WriteString(shorten(names.String(), maxHiddenBytes) + "\n")
	}
	for _, globs := range l.Task.Allowlists {
		if len(globs) > 0 {
			fmt.Fprintf(&out, "Allowlist (change only files that match): %q\n", globs)
		}
	}
	fmt.Fprintf(&out, "Default dir for run: %s\n", cmp.Or(l.Task.Dir, "."))
	out.WriteString(projectsLayout(l.Task.Projects))
	if len(l.Task.Services) > 0 {
		fmt.Fprintf(&out, "Services, started empty for each run call (see its env): %s\n", shorten(strings.Join(l.Task.Services, ", "), maxProjectsBytes))
	}
	if len(l.Task.TestCommand) > 0 {
		argv, _ := json.Marshal(l.Task.TestCommand) // strings always encode
		fmt.Fprintf(&out, "Test command: %s\n", argv)
	}
	if len(l.Task.Checks) > 0 {
		fmt.Fprintf(&out, "Checks, run when you finish (only new findings block; leave old ones alone): %s\n", shorten(strings.Join(l.Task.Checks, "; "), maxProjectsBytes))
	}
	if len(l.Task.Formatters) > 0 {
		fmt.Fprintf(&out, "Formatters, applied to your edits when you finish: %s\n", shorten(strings.Join(l.Task.Formatters, "; "), maxProjectsBytes))
	}
	return out.String()
}
