package agent

import (
	"fmt"
	"strings"
)

// composition is a message in the making: our own words, and quotations of other people's.
type composition struct {
	clean      func(string) string
	paragraphs []string
}

func (l *loop) compose() *composition { return &composition{clean: l.clean} }

func (m *composition) String() string { return strings.Join(m.paragraphs, "\n\n") }

func (m *composition) say(format string, args ...any) {
	m.paragraphs = append(m.paragraphs, fmt.Sprintf(format, args...))
}

// quote redacts first, as a cut could split a secret.
func (m *composition) quote(source, text string, limit int) {
	m.paragraphs = append(m.paragraphs, untrusted(source, shorten(m.clean(text), limit)))
}

func (m *composition) issue(task Task) {
	m.quote("issue", fmt.Sprintf("Title: %s\nAuthor: %s\n\n%s", task.Title, task.Author, task.Body), maxIssueBytes)
}

func (m *composition) comments(comments []Comment) {
	omitted := oldComments(comments)
	if omitted > 0 {
		m.say("Older comments left out for length: %d.", omitted)
	}
	for _, comment := range comments[omitted:] {
		m.quote("comment", comment.signed(), maxCommentBytes)
	}
}

func (m *composition) closing(order string, cfg Config) {
	m.titleRule(cfg.TitlePattern)
	if missing := cfg.Task.Missing; len(missing) > 0 {
		m.say("Commands and the file tools lack these. If the task needs them, say so; do not work around it.")
		m.quote("missing-files", strings.Join(missing, "\n"), maxMissingBytes)
	}
	m.say("%s You have %d replies.", order, cfg.MaxSteps)
	if cfg.NeedsPlan {
		m.say(planGate)
	}
}

func (c Comment) signed() string { return fmt.Sprintf("Author: %s\n\n%s", c.Author, c.Body) }

// oldComments counts the comments that must go for the newer ones to fit.
func oldComments(comments []Comment) int {
	const wrapperBytes = 64
	n := len(comments)
	for room := maxCommentsBytes; n > 0; n-- {
		if room -= min(len(comments[n-1].Body), maxCommentBytes) + wrapperBytes; room < 0 {
			break
		}
	}
	return n
}
