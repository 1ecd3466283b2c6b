package toolchain

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// nodeWord is a word of a script: as it was written, and without its quotes.
type nodeWord struct{ source, text string }

func nodeWords(texts ...string) []nodeWord {
	words := make([]nodeWord, len(texts))
	for i, text := range texts {
		words[i] = nodeWord{text, text}
		if text == "" || strings.ContainsAny(text, " \t\n'\"\\$`&|;<>()*?[]{}#~!") {
			words[i].source = "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
		}
	}
	return words
}

// nodeStep is one command of a package's script.
type nodeStep struct {
	dir string
	// env are assignments, as they were written.
	env   []nodeWord
	words []nodeWord
	// whole is the statement with its pipes and redirections, where it has any.
	whole string

	// runner is nil for a step that prepares or checks. Its options start at words[options].
	runner  *nodeRunner
	options int
	// needless marks a linter, or another step that no test depends on.
	needless bool
	// checks marks a step that follows the last runner of its script, and can fail it too.
	checks bool
}

// prepares reports whether later tests may need the step, as they need a build.
func (s nodeStep) prepares() bool { return s.runner == nil && !s.checks }

func (s nodeStep) line() string {
	var sources []string
	for _, word := range slices.Concat(s.env, s.words) {
		sources = append(sources, word.source)
	}
	if s.whole != "" {
		return s.whole
	}
	return strings.Join(sources, " ")
}

// word returns the text at a position, or "" past the end.
func (s nodeStep) word(at int) string {
	if at < len(s.words) {
		return s.words[at].text
	}
	return ""
}

func (s nodeStep) has(options ...string) bool {
	return slices.ContainsFunc(s.words, func(word nodeWord) bool { return slices.Contains(options, word.text) })
}

// nodeCommands splits a script into its commands, which inherit the folder and environment of from.
func nodeCommands(script string, from nodeStep) []nodeStep {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return []nodeStep{{dir: from.dir, whole: script}}
	}
	shell := nodeShell{script: script, dir: from.dir, env: from.env}
	return shell.commands(file.Stmts...)
}

type nodeShell struct {
	script, dir string
	env         []nodeWord
}

func (s *nodeShell) commands(statements ...*syntax.Stmt) (steps []nodeStep) {
	for _, statement := range statements {
		step := nodeStep{dir: s.dir, env: s.env}
		switch command := statement.Cmd.(type) {
		case *syntax.Subshell:
			inner := *s
			steps = append(steps, inner.commands(command.Stmts...)...)
			continue
		case *syntax.DeclClause:
			s.env = s.assign(command.Args)
			continue
		case *syntax.BinaryCmd:
			if command.Op == syntax.AndStmt {
				steps = append(steps, s.commands(command.X, command.Y)...)
				continue
			}
			// What follows a pipe or || only formats or excuses the first command.
			if first := s.commands(command.X); len(first) > 0 {
				step = first[len(first)-1]
				step.whole = step.line() + s.script[command.X.End().Offset():command.End().Offset()]
				steps = append(append(steps, first[:len(first)-1]...), step)
			}
			continue
		case *syntax.CallExpr:
			step.env = s.assign(command.Assigns)
			for _, word := range command.Args {
				step.words = append(step.words, nodeWord{s.source(word), s.unquoted(word.Parts)})
			}
			switch {
			case len(step.words) == 0:
				s.env = step.env
				continue
			case step.word(0) == "cd":
				s.dir = path.Join(s.dir, step.word(1))
				continue
			case len(statement.Redirs) > 0 || statement.Background:
				step.whole = step.line() + s.script[command.End().Offset():statement.End().Offset()]
			}
		default:
			step.whole = s.source(statement)
		}
		step.whole = strings.TrimSuffix(step.whole, ";")
		steps = append(steps, step)
	}
	return steps
}

func (s *nodeShell) assign(assignments []*syntax.Assign) []nodeWord {
	env := slices.Clone(s.env)
	for _, assignment := range assignments {
		if !assignment.Naked {
			env = append(env, nodeWord{source: s.source(assignment)})
		}
	}
	return env
}

func (s *nodeShell) source(node syntax.Node) string {
	return s.script[node.Pos().Offset():node.End().Offset()]
}

func (s *nodeShell) unquoted(parts []syntax.WordPart) (text string) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.SglQuoted:
			text += part.Value
		case *syntax.DblQuoted:
			text += s.unquoted(part.Parts)
		default:
			text += s.source(part)
		}
	}
	return text
}
