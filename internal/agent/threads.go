package agent

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/draftproof/draftproof/internal/llm"
)

// Thread is a conversation about some lines of the pull request. Line is zero if it is about the whole file.
type Thread struct {
	ID                      int64
	Path                    string
	StartLine, Line         int
	Outdated, OnRemovedLine bool
	// Hunk is the diff up to the line in question.
	Hunk     string
	Comments []Comment
	// LeftOut counts the comments by people who may not steer a run.
	LeftOut int
}

// MaxThreads is how many threads one round takes.
const MaxThreads = 100

const (
	maxThreadBytes  = 8 << 10
	maxThreadsBytes = 128 << 10
	maxHunkLines    = 12
	maxReplyBytes   = 4 << 10

	unanswered = "Not accepted yet. First call reply for each of these threads: "
)

// threads are those that the model is shown. It knows them by their place here, counted from 1.
func (t Task) threads() []Thread {
	if t.News == nil {
		return nil
	}
	return shownThreads(t.News.Threads)
}

func shownThreads(all []Thread) []Thread { return all[:min(len(all), MaxThreads)] }

func (m *composition) threads(all []Thread) {
	shown := shownThreads(all)
	if len(shown) == 0 {
		return
	}
	m.say("Reviewers commented on these lines. Make each change that they ask for, unless it is wrong, and answer each thread with reply before you finish. Only these threads' numbers count now.")
	limit := min(maxThreadBytes, maxThreadsBytes/len(shown))
	for i, thread := range shown {
		parts := []string{thread.place()}
		if thread.Hunk != "" {
			lines := slices.Collect(strings.Lines(m.clean(strings.TrimSuffix(thread.Hunk, "\n"))))
			parts[0] += "\n" + shorten(strings.Join(lines[max(len(lines)-maxHunkLines, 0):], ""), limit/4)
		}
		for _, comment := range thread.Comments {
			parts = append(parts, comment.signed())
		}
		if thread.LeftOut > 0 {
			parts = append(parts, fmt.Sprintf("Comments left out, by people without write access: %d.", thread.LeftOut))
		}
		m.quote(fmt.Sprintf("thread %d", i+1), strings.Join(parts, "\n\n"), limit)
	}
	if more := len(all) - len(shown); more > 0 {
		m.say("Threads left out for length: %d. Say so in your summary.", more)
	}
}

func (t Thread) place() string {
	place := "File: " + t.Path
	switch {
	case t.StartLine > 0 && t.StartLine != t.Line:
		place += fmt.Sprintf(", lines %d to %d", t.StartLine, t.Line)
	case t.Line > 0:
		place += fmt.Sprintf(", line %d", t.Line)
	}
	if t.OnRemovedLine {
		place += ", as it was before the pull request"
	}
	if t.Outdated {
		place += " (outdated: the code there has changed since)"
	}
	return place
}

func replyInThread(_ context.Context, l *loop, a arguments) (string, error) {
	threads := l.Task.threads()
	if a.Thread < 1 || a.Thread > len(threads) {
		return "", mistakef("thread must be a number from 1 to %d.", len(threads))
	}
	if len(a.Text) > maxReplyBytes {
		return "", mistakef("A reply may be at most %d KiB. A few sentences are enough.", maxReplyBytes>>10)
	}
	l.answered = append(l.answered, threads[a.Thread-1].ID)
	return "It will be posted when the run ends, in place of any that you gave for this thread in this run.", nil
}

// replies keeps this run's latest for each thread.
func (l *loop) replies() map[int64]string {
	threads := l.Task.threads()
	if len(threads) == 0 {
		return nil
	}
	replies := map[int64]string{}
	for name, args := range succeeded(l.ownHistory()) {
		if name == replyTool && args.Thread <= len(threads) {
			replies[threads[args.Thread-1].ID] = args.Text
		}
	}
	return replies
}

// askForReplies turns a finish back while a thread has no reply, but only once in a run.
func (l *loop) askForReplies() error {
	var missing []string
	for i, thread := range l.Task.threads() {
		if !slices.Contains(l.answered, thread.ID) {
			missing = append(missing, strconv.Itoa(i+1))
		}
	}
	askedBefore := slices.ContainsFunc(l.ownHistory(), func(message llm.Message) bool {
		return slices.ContainsFunc(message.Results, func(r llm.Result) bool { return strings.HasPrefix(r.Text, unanswered) })
	})
	if len(missing) == 0 || askedBefore {
		return nil
	}
	return mistake(unanswered + strings.Join(missing, ", ") + ".")
}
