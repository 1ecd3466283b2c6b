package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"
	"unicode/utf8"

	"github.com/yuin/goldmark"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
)

// solveThenAnswer scripts an honest run, then a round that answers review.
func solveThenAnswer() []fakemodel.Turn {
	script := solveThenAdd("one.txt")
	for thread := 1; thread <= 3; thread++ {
		script[len(solve)].Calls = append(script[len(solve)].Calls, call("reply", "thread", thread, "text", "Done."))
	}
	return script
}

func (d drafted) review() {
	d.t.Helper()
	d.must(d.repo.Review("maintainer", d.number, "changes_requested", "Nearly.",
		fakehub.Inline{Path: "add.sh", Line: 1, Body: "Why?"}, fakehub.Inline{Path: "test.sh", Line: 3, Body: "More."}, fakehub.Inline{Path: "test.sh", Body: "Tidy."}))
}

// writes lists the operations of those made so far, token calls aside.
func (w *world) writes() (operations []string) {
	for _, request := range w.hub.Requests() {
		if request.Write {
			operations = append(operations, request.Operation)
		}
	}
	return operations
}

func TestARunAndARoundMakeFewWrites(t *testing.T) {
	w := newWorld(t, solveThenAnswer()...).start()
	d := w.draftIn(w.newRepo(nil))
	run := w.writes()
	d.review()
	contains(t, w.comment(d.conversation()), "**Pushed**")
	round := w.writes()[len(run):]
	t.Logf("a run makes %d writes: %s\na round of three threads makes %d: %s", len(run), run, len(round), round)
	equal(t, len(run) <= 12 && len(round) <= 12, true)
	equal(t, len(d.issue.Comments()), 1)
}

func TestAnEnterpriseServerGetsEveryKindOfRequest(t *testing.T) {
	w := newWorld(t, solve...).start()
	w.draftIn(w.newRepo(nil)).order("ci")
	var paths string
	for _, request := range w.hub.Requests() {
		paths += request.Path + "\n"
	}
	contains(t, paths, "/api/v3/app/installations/", "/api/v3/repos/octo-org/calculator/pulls\n", "/api/graphql\n", "/git-upload-pack\n")
}

// everyWrite goes from a label through a review and a release to the branch's deletion. Just before each
// step, spoil is given the operations that it will write with. wait returns when the work is done.
func (w *world) everyWrite(spoil func(operations ...string), wait func()) {
	w.t.Helper()
	// Admission reads the threads through GraphQL, so the branch's move can be singled out only after it.
	script, model := solveThenAnswer(), newGate(w.t)
	script[len(solve)].Before = model.pass
	w.model.Script(script...)
	repo := w.newRepo(nil)
	spoil("pulls/request-reviewers")
	issue := w.label(repo)
	wait()
	d := w.draftFor(repo, issue)
	equal(w.t, fmt.Sprint(d.pull().Reviewers), "[maintainer]")
	first := d.at("^")

	d.review()
	w.await(model)
	w.shortJobsDone()
	spoil(fakehub.OperationGraphQL, "pulls/create-reply-for-review-comment", "pulls/update", "checks/create", "issues/update-comment")
	model.open()
	wait()
	contains(w.t, w.comment(d.conversation()), "**Pushed**")
	equal(w.t, d.at("~2")+d.conclusions(d.head()), first+"success")
	for _, thread := range repo.Threads(d.number) {
		equal(w.t, len(thread.Comments), 2)
	}
	equal(w.t, strings.Count(d.pull().Body, "It adds, and has one.txt."), 1)
	lacks(w.t, d.pull().Body, "It subtracted", "Kept from an edit")

	code := d.at("^")
	spoil(fakehub.OperationGraphQL, "checks/create", "reactions/create-for-issue-comment")
	d.post("/draftproof ci")
	wait()
	contains(w.t, w.comment(d.conversation()), "CI has been released")
	d.ranCIOn(code)
	equal(w.t, d.conclusions(code), "success")
	equal(w.t, fmt.Sprint(d.conversation().Comments()[1].Reactions), "[eyes]")

	spoil(fakehub.OperationGraphQL)
	w.must(repo.ClosePull("maintainer", d.number))
	wait()
	equal(w.t, d.head(), "")
	equal(w.t, w.states(), "published published")
	equal(w.t, len(w.model.Requests()), len(script))
}

func TestALostReplyInARoundMakesNothingTwice(t *testing.T) {
	w := newWorld(t).start()
	w.everyWrite(func(operations ...string) {
		for _, operation := range operations {
			w.hub.Inject(fakehub.Fault{Operation: operation, AfterEffect: true})
		}
	}, w.settle)
}

func TestACrashAfterAnyWriteOfARoundMakesNothingTwice(t *testing.T) {
	w := newWorld(t).start()
	pending := map[string]*gate{}
	w.everyWrite(func(operations ...string) {
		for _, operation := range operations {
			pending[operation] = newGate(t)
			w.hub.Inject(fakehub.Fault{Operation: operation, Hook: pending[operation].pass})
		}
	}, func() {
		w.until("each write has met its crash", func() bool {
			for operation, request := range pending {
				select {
				case <-request.reached:
					w.crashDuring(operation, request)
					delete(pending, operation)
				default:
				}
			}
			return len(pending) == 0
		})
		w.settle()
	})
}

// crashDuring kills the service, lets the request that waits at the gate take effect, and starts it again.
func (w *world) crashDuring(operation string, request *gate) {
	w.t.Helper()
	before := len(w.writes())
	w.signal(syscall.SIGKILL)
	request.open()
	w.until("the write is made", func() bool { return slices.Contains(w.writes()[before:], operation) })
	w.skipWaits().start()
}

func TestARateLimitThatNamesNoTimeIsWaitedOut(t *testing.T) {
	w := newWorld(t, solve...).start()
	w.hub.Inject(fakehub.Fault{Operation: "pulls/create", Status: http.StatusForbidden, Message: "You have exceeded a secondary rate limit."})
	w.hub.Inject(fakehub.Fault{Operation: "checks/create", Status: http.StatusTooManyRequests})
	repo := w.newRepo(nil)
	issue := w.label(repo)
	for limits := 1; limits <= 2; limits++ {
		w.until("the run has been put off", func() bool {
			return strings.Count(w.logs.String(), `rate limit","run":1,"wait":"1m0s"`) == limits &&
				w.value(`SELECT NOT working AND lease_until > claimed_at + interval '1 minute' FROM runs`) == "true"
		})
		w.signal(syscall.SIGKILL)
		w.skipWaits().start()
	}
	d := w.draftFor(repo, issue)
	equal(t, d.conclusions(d.head()), "success")
	equal(t, len(w.model.Requests()), len(solve))
}

func TestLongTextIsTrimmedAndKeepsItsVerdict(t *testing.T) {
	w := newWorld(t, solve[1], turn(call("finish", "title", "Make add add", "summary", "```\n"+strings.Repeat("長い文章\n", 8000)))).start()
	d := w.draftIn(w.newRepo(nil))
	passing := d.pull().Body
	d.pushTo(d.branch, "add.sh", "yes '```長い出力' | head -n 50000; exit 1\n")
	failing := w.latestOn(d.conversation())
	contains(t, passing, "**Passing**", "長い文章")
	contains(t, failing, "**Failing**", "長い出力")
	for _, text := range []string{passing, failing, d.pull().Body} {
		var page strings.Builder
		w.must(goldmark.Convert([]byte(text), &page))
		// In a fence that was left open, the footer would be escaped.
		lacks(t, page.String(), "&lt;sub&gt;")
		contains(t, text, "<sub>Draftproof run")
		equal(t, utf8.ValidString(text) && len(text) < 65_536, true)
	}
}
