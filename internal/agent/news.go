package agent

import (
	"context"
	"fmt"
	"slices"

	"github.com/draftproof/draftproof/internal/llm"
)

// News is what has happened since the history ended. Its text is untrusted. With nothing in it, it asks to try again.
type News struct {
	// IssueEdited says that the task's title and body are new.
	IssueEdited bool
	// Comments are the new ones: answers, guidance, a review's text.
	Comments   []Comment
	Threads    []Thread
	FailedJobs []JobLog
	// PlanApproved says that a person has just approved the latest plan.
	PlanApproved bool
	// Moved says that the files are not as the model last saw them.
	Moved bool
	// EditsDropped says that the model's unpublished edits are gone.
	EditsDropped bool
}

// After adds earlier news that the model never heard. Threads are left out, as each run is given all that are open.
func (n News) After(earlier News) News {
	n.Comments = slices.Concat(earlier.Comments, n.Comments)
	if len(n.FailedJobs) == 0 {
		n.FailedJobs = earlier.FailedJobs
	}
	n.IssueEdited, n.PlanApproved = n.IssueEdited || earlier.IssueEdited, n.PlanApproved || earlier.PlanApproved
	n.Moved, n.EditsDropped = n.Moved || earlier.Moved, n.EditsDropped || earlier.EditsDropped
	return n
}

// JobLog is the output of a job that failed in CI.
type JobLog struct{ Name, Log string }

// MaxJobs is how many failed jobs one repair is shown.
const MaxJobs = 5

const (
	maxDiffBytes = 32 << 10
	maxLogBytes  = 16 << 10
	maxLogsBytes = 48 << 10

	cutShort = "Not run, or cut short: the earlier run stopped here. Read a file before you repeat an edit to it."
	planGate = "No file of the repository can be changed until a maintainer approves a plan. Investigate, then call propose_plan."
)

// tellNews opens a run that goes on from others, however the last of them ended.
func (l *loop) tellNews(ctx context.Context) error {
	news, m := *l.Task.News, l.compose()
	m.say("A maintainer has asked you to go on. This is a new run, and long outputs that were kept as files are gone.")
	if news.PlanApproved {
		m.say("Your latest plan is approved, and files can now be changed. Carry it out.")
	}
	m.dependencies(l.Task.Dependencies)
	if news.EditsDropped {
		m.say("Those of your edits that were not committed are gone. Make them again if they are still needed.")
	}
	if news.Moved {
		m.say("The files have changed since you last saw them. Read a file again before you edit it.")
	}
	if l.hasEdits() {
		m.say("Your latest edits are still in place, and not yet committed.")
	}
	if news.IssueEdited {
		m.say("The issue has been edited, and now reads:")
		m.issue(l.Task)
	}
	if l.Task.Pull != 0 {
		m.say("Your earlier work is committed, as pull request %d.", l.Task.Pull)
		m.pull(l.Task, news.Moved)
	}
	m.feedback(news)
	m.closing("Go on from here.", l.Config)

	var results []llm.Result
	for _, call := range l.History[len(l.History)-1].Calls {
		results = append(results, llm.Result{CallID: call.ID, Text: cutShort, IsError: true})
	}
	return l.open(ctx, m.String(), results)
}

// unheard is the news without the comments that the task already holds.
func (t Task) unheard() News {
	news := *t.News
	news.Comments = slices.DeleteFunc(slices.Clone(news.Comments), func(c Comment) bool {
		return slices.ContainsFunc(t.Comments, func(told Comment) bool { return told == c || c.ID != 0 && told.ID == c.ID })
	})
	return news
}

func (m *composition) pull(task Task, withDiff bool) {
	if withDiff && task.Diff != "" {
		m.say("This is all that it changes now. Keep what other people have put there.")
		m.quote("pull-request-diff", task.Diff, maxDiffBytes)
	}
	m.say("Your edits from here become one more commit on it. In finish, title is that commit's subject, and summary describes the whole pull request as it then stands. The verdict covers the whole pull request, against its base. If nothing needs to change, finish with no edit.")
}

// feedback is what people and CI have said.
func (m *composition) feedback(news News) {
	if len(news.Comments) > 0 {
		m.say("These comments are new. Do what maintainers ask of this change in them.")
		m.comments(news.Comments)
	}
	m.threads(news.Threads)
	if jobs := news.FailedJobs[:min(len(news.FailedJobs), MaxJobs)]; len(jobs) > 0 {
		m.say("CI failed. Repair the change or, if the failure is not its fault, finish with no edit and say why in the summary.")
		for _, job := range jobs {
			m.quote("ci-log", fmt.Sprintf("Job: %s\n\n%s", job.Name, job.Log), min(maxLogBytes, maxLogsBytes/len(jobs)))
		}
	}
}
