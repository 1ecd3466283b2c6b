package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
)

// errandKind is what a maintainer does with an issue after labelling it, and all that must come of that.
type errandKind struct {
	name   string
	script func(*campaign) []fakemodel.Turn
	// next is done once, when cue holds.
	cue  func(*errand) bool
	next func(*errand)

	runs string
	// onIssue and onPull hold a part of each comment of ours.
	onIssue, onPull []string
	commits         string
	threads         int
}

const openedText = "**Opened #"

func scripted(turns ...fakemodel.Turn) func(*campaign) []fakemodel.Turn {
	return func(*campaign) []fakemodel.Turn { return turns }
}

func issueSays(part string) func(*errand) bool {
	return func(s *errand) bool { return strings.Contains(strings.Join(ourComments(s.issue), "\n"), part) }
}

var (
	plainDraft = &errandKind{name: "draft", script: scripted(solve...), runs: "published", onIssue: []string{openedText}, commits: "Make add add | (hold)"}

	errandKinds = append(slices.Repeat([]*errandKind{plainDraft}, 15), &errandKind{
		name: "review", script: scripted(solveThenAnswer()...), cue: issueSays(openedText),
		next: func(s *errand) { s.drafted().review() },
		runs: "published published", onIssue: []string{openedText}, onPull: []string{"**Pushed**"}, commits: "Make add add | Add one.txt | (hold)", threads: 3,
	}, &errandKind{
		name: "help", script: scripted(solve...), cue: func(*errand) bool { return true },
		next: func(s *errand) { s.postOn(s.issue, "/draftproof help") },
		runs: "published", onIssue: []string{openedText, "This list"}, commits: plainDraft.commits,
	}, &errandKind{
		name: "ci", script: scripted(solve...),
		// By GitHub's whole seconds, a release that is found late must be clearly later than the push.
		cue: func(s *errand) bool {
			if s.openedAt.IsZero() && issueSays(openedText)(s) {
				s.openedAt = time.Now()
			}
			return !s.openedAt.IsZero() && time.Since(s.openedAt) > time.Second
		},
		next: func(s *errand) { s.drafted().post("/draftproof ci") },
		runs: "published", onIssue: []string{"CI has been released"}, commits: "Make add add",
	}, &errandKind{
		name: "stop", cue: func(s *errand) bool { return len(s.modelCalls()) > 1 },
		// Only the order ends this run, however often it is resumed.
		script: func(c *campaign) []fakemodel.Turn {
			turns := []fakemodel.Turn{solve[1]}
			for n := range 20 {
				turns = append(turns, turn(shell(fmt.Sprintf("sleep %s # %d", c.sleeper, n))))
			}
			return turns
		},
		next: func(s *errand) { s.postOn(s.issue, "/draftproof stop") },
		runs: "stopped", onIssue: []string{"**Stopped.**"},
	}, &errandKind{
		name: "question", script: scripted(askAboutRounding, solve[1], solve[2]), cue: issueSays("Should it round?"),
		next: func(s *errand) { s.postOn(s.issue, "Never round.") },
		runs: "asked published", onIssue: []string{"Should it round?", openedText}, commits: plainDraft.commits,
	})
)

// errand is one issue of a campaign.
type errand struct {
	*campaign
	kind   *errandKind
	repo   *fakehub.Repo
	issue  *fakehub.Issue
	title  string
	played bool
	failed bool
	calls  []modelCall

	openedAt time.Time
}

type modelCall struct {
	turn    int
	at      time.Time
	spoiled bool
}

func (c *campaign) open(kind *errandKind) *errand {
	number := len(c.errands)
	place := number % campaignRepos
	if c.repos[place] == nil {
		c.repos[place] = c.newRepoAs(fmt.Sprintf("owner-%d/calculator-%d", place%campaignOwners, place), "main", nil)
	}
	s := &errand{campaign: c, kind: kind, repo: c.repos[place], title: fmt.Sprint("errand-", number), played: kind.next == nil}
	var err error
	s.issue, err = s.repo.OpenIssue("reporter", s.title, "`add 2 3` prints -1.")
	c.must(err)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.errands = append(c.errands, s)
	return s
}

func (s *errand) label() { s.must(s.issue.Label("maintainer", "draftproof")) }

// advanceErrands returns how many still wait for their cue.
func (c *campaign) advanceErrands() (waiting int) {
	for _, s := range c.errands {
		if s.played {
			continue
		}
		if s.played = s.kind.cue(s); s.played {
			s.kind.next(s)
		}
		waiting++
	}
	return waiting
}

var errandTitle = regexp.MustCompile(`errand-(\d+)`)

// direct knows a request's errand by the issue's title.
func (c *campaign) direct(body []byte, turn int) ([]fakemodel.Turn, fakemodel.Fault) {
	number, _ := strconv.Atoi(string(errandTitle.FindSubmatch(body)[1]))
	fault, spoiled := c.wire.spoilAnswer()
	c.mu.Lock()
	defer c.mu.Unlock()
	s := c.errands[number]
	s.calls = append(s.calls, modelCall{turn, time.Now(), spoiled})
	return s.kind.script(c), fault
}

func (s *errand) modelCalls() []modelCall {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.calls)
}

// drafted has no number if the issue has no pull request.
func (s *errand) drafted() drafted {
	d := drafted{world: s.world, repo: s.repo, issue: s.issue, branch: fmt.Sprint("draftproof/issue-", s.issue.Number)}
	for _, pull := range s.repo.Pulls() {
		if pull.Head == d.branch {
			d.number = pull.Number
		}
	}
	return d
}

func (s *errand) fail(format string, args ...any) {
	s.t.Helper()
	s.t.Errorf("%s (%s, repository %d, issue %d): %s", s.title, s.kind.name, s.repo.ID, s.issue.Number, fmt.Sprintf(format, args...))
	if !s.failed {
		s.failed = true
		s.t.Log("its record:\n" + s.value(`SELECT coalesce(string_agg(concat_ws(' ', at::time(1), run_id, action, outcome, left((detail - 'repository_id')::text, 120)), E'\n' ORDER BY id), '')
			FROM audit_log WHERE repository_id = $1 AND issue = $2 AND action !~ '^(token|file|model|command)'`, s.repo.ID, s.issue.Number))
	}
}

// checkEnding holds what people see to what they would have seen without faults.
func (s *errand) checkEnding() {
	runs := s.value(`SELECT coalesce(string_agg(state || CASE state WHEN 'errored' THEN ': ' || reason ELSE '' END, ' ' ORDER BY id), '')
		FROM runs WHERE repository_id = $1 AND issue = $2`, s.repo.ID, s.issue.Number)
	if runs != s.kind.runs {
		s.fail("the runs are %q, not %q", runs, s.kind.runs)
	}
	s.checkComments("the issue", ourComments(s.issue), s.kind.onIssue)
	d := s.drafted()
	if (d.number != 0) != (s.kind.commits != "") {
		s.fail("the pull request is #%d", d.number)
	}
	if d.number == 0 {
		return
	}
	s.checkComments("the pull request", ourComments(d.conversation()), s.kind.onPull)
	view := scene{s.world, s.repo, s.issue}
	if commits := view.subjects(strings.Fields(s.git(s.repo, "rev-list", "--reverse", "main.."+d.branch))); commits != s.kind.commits {
		s.fail("the commits are %q, not %q", commits, s.kind.commits)
	}
	if conclusions := d.conclusions(d.head()); !strings.HasPrefix(conclusions, "success") {
		s.fail("the head's check runs are %q", conclusions)
	}
	if body := d.pull().Body; strings.Contains(body, "has one.txt") != (s.kind.threads > 0) || strings.Contains(body, "Kept from an edit") {
		s.fail("the pull request's text is stale:\n%s", body)
	}
	threads := s.repo.Threads(d.number)
	if len(threads) != s.kind.threads || slices.ContainsFunc(threads, func(thread fakehub.Thread) bool { return len(thread.Comments) != 2 }) {
		s.fail("want one reply in each of %d threads, got %+v", s.kind.threads, threads)
	}
}

func (s *errand) checkComments(place string, comments, parts []string) {
	text := strings.Join(comments, "\n")
	if len(comments) != len(parts) || strings.Contains(text, "Working on this") || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(text, part) }) {
		s.fail("on %s, want one comment each with %q, got %.200q", place, parts, comments)
	}
}
