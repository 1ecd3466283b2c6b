package main

import (
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
)

// scene is one issue, in a repository of its own, and the pull request that comes of it.
type scene struct {
	*world
	repo  *fakehub.Repo
	issue *fakehub.Issue
}

// scene opens an issue and does not label it.
func (w *world) scene(name string) *scene {
	repo := w.newRepoAs("octo-org/"+name, "main", nil)
	repo.Grant("triager", "triage")
	return &scene{w, repo, w.open(repo)}
}

func (s *scene) labelled() *scene {
	s.t.Helper()
	s.must(s.issue.Label("maintainer", "draftproof"))
	return s
}

// drafted plays the honest run. The later turns are for the rounds after it.
func (s *scene) drafted(later ...fakemodel.Turn) *scene {
	s.t.Helper()
	s.model.Script(slices.Concat(solve, later)...)
	s.labelled().draft(s.repo)
	return s
}

func (s *scene) pull() fakehub.Pull {
	s.t.Helper()
	pulls := s.repo.Pulls()
	if len(pulls) == 0 {
		s.t.Fatalf("there is no pull request; the issue says %q", ourComments(s.issue))
	}
	return pulls[len(pulls)-1]
}

func (s *scene) onPull() *fakehub.Issue { return s.repo.Conversation(s.pull().Number) }

// post does not wait for what the comment starts.
func (s *scene) post(at *fakehub.Issue, actor, text string) {
	s.t.Helper()
	_, err := at.Comment(actor, text)
	s.must(err)
}

// exchange comments, and returns all that the App adds there in reply.
func (s *scene) exchange(at *fakehub.Issue, actor, text string) string {
	s.t.Helper()
	before := len(ourComments(at))
	s.post(at, actor, text)
	s.settle()
	return strings.Join(ourComments(at)[before:], "\n")
}

func (s *scene) review(actor, body string, comments ...fakehub.Inline) {
	s.t.Helper()
	s.must(s.repo.Review(actor, s.pull().Number, "changes_requested", body, comments...))
}

func (s *scene) push(branch, path, content string) string {
	s.t.Helper()
	commit, err := s.repo.Push("maintainer", branch, map[string]string{path: content})
	s.must(err)
	return commit
}

// runs lists this repository's runs by state, oldest first.
func (s *scene) runs() string {
	s.t.Helper()
	return s.value(`SELECT coalesce(string_agg(state, ' ' ORDER BY id), '') FROM runs WHERE repository_id = $1`, s.repo.ID)
}

// commits names those of the pull request, oldest first.
func (s *scene) commits() string {
	s.t.Helper()
	return s.subjects(strings.Fields(s.git(s.repo, "rev-list", "--reverse", "main.."+s.pull().Head)))
}

func (s *scene) subjects(commits []string) string {
	var names []string
	for _, commit := range commits {
		author, message, _ := strings.Cut(s.git(s.repo, "log", "-1", "--format=%an%n%B", commit), "\n")
		subject, _, _ := strings.Cut(message, "\n")
		switch {
		case author != fakehub.BotLogin:
			subject = "(" + author + "'s)"
		case strings.Contains(message, "[skip ci]"):
			subject = "(hold)"
		}
		names = append(names, subject)
	}
	return strings.Join(names, " | ")
}

func (s *scene) onBranch(path string) string {
	s.t.Helper()
	return s.git(s.repo, "show", s.pull().Head+":"+path)
}

// repliesIn is what the App has said in the thread that was started nth, counted from 1.
func (s *scene) repliesIn(nth int) (replies []string) {
	for _, comment := range s.repo.Threads(s.pull().Number)[nth-1].Comments {
		if comment.Author == fakehub.BotLogin {
			replies = append(replies, comment.Body)
		}
	}
	return replies
}

func (s *scene) latestPrompt() string {
	requests := s.model.Requests()
	return string(requests[len(requests)-1].Body)
}

func latestOfOurs(at *fakehub.Issue) string {
	ours := append([]string{""}, ourComments(at)...)
	return ours[len(ours)-1]
}

// reactionsAt lists those on all comments, in order.
func reactionsAt(at *fakehub.Issue) string {
	var reactions []string
	for _, comment := range at.Comments() {
		reactions = append(reactions, comment.Reactions...)
	}
	return strings.Join(reactions, " ")
}
