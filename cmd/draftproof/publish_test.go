package main

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
)

func TestLabelGivesADraftOfTheTestedTree(t *testing.T) {
	for _, protocol := range []string{"anthropic", "openai", "compatible"} {
		t.Run(protocol, func(t *testing.T) {
			w := newWorld(t, solve...)
			w.env["DRAFTPROOF_MODEL"], w.env["DRAFTPROOF_MODEL_URL"] = protocol+"/scripted", w.model.URL(protocol)
			w.env["DRAFTPROOF_MODEL_KEY"] = "key-of-the-model"
			repo := w.start().newRepo(nil)
			base := repo.Branches()["main"]
			issue := w.label(repo)

			pull := w.draft(repo)
			tree := w.git(repo, "rev-parse", pull.HeadSHA+"^{tree}")
			equal(t, w.value(`SELECT detail->>'tree' FROM audit_log WHERE action = 'proof.verdict'`), tree)
			equal(t, pull.Title+" from "+pull.Head+" into "+pull.Base, "Make add add from draftproof/issue-1 into main")
			contains(t, pull.Body, "Fixes #1 · requested by @maintainer", "**Passing** on tree `"+tree[:7]+"` · 2 files, +2 −2", "CI is held")
			equal(t, w.git(repo, "diff", "--name-only", base, pull.HeadSHA), "add.sh\ntest.sh")
			equal(t, repo.Branches()["main"], base)
			equal(t, repo.Verified(pull.HeadSHA) && repo.Verified(w.git(repo, "rev-parse", pull.HeadSHA+"^")), true)

			checks := repo.Checks()
			if len(checks) != 1 || checks[0].SHA != pull.HeadSHA || checks[0].Conclusion != "success" {
				t.Errorf("the check runs are %+v", checks)
			}
			contains(t, w.comment(issue), "**Opened #2** as a draft")
			equal(t, w.states(), "published")
		})
	}
}

func TestStatusCommentIsEditedInPlace(t *testing.T) {
	w := newWorld(t).start()
	model := w.pauseBeforeFinish()
	issue := w.label(w.newRepo(nil))
	w.until("the run says that it is at work", func() bool { return len(ourComments(issue)) == 1 })
	contains(t, ourComments(issue)[0], "Working on this")
	model.open()
	contains(t, w.comment(issue), "Opened #2")
	equal(t, issue.Comments()[0].Edits, 1)
}

func TestTheExactDefaultBranchIsTheBase(t *testing.T) {
	w := newWorld(t, solve...).start()
	for i, branch := range []string{"develop", "release/2.x", "開発", "fix#1@home"} {
		repo := w.newRepoAs(fmt.Sprintf("octo-org/repo-%d", i), branch, map[string]string{branch: "a file of the same name\n"})
		w.label(repo)
		pull := w.draft(repo)
		equal(t, pull.Base, branch)
		equal(t, w.git(repo, "rev-parse", pull.HeadSHA+"~2"), repo.Branches()[branch])
	}
}

func TestARunGoesOnThroughChangesOnGitHub(t *testing.T) {
	for name, change := range map[string]func(*world, *fakehub.Repo){
		"the base moves": func(w *world, repo *fakehub.Repo) {
			_, err := repo.Push("maintainer", "main", map[string]string{"later.txt": "later\n"})
			w.must(err)
		},
		"the repository is renamed": func(w *world, repo *fakehub.Repo) { w.must(repo.Rename("abacus")) },
		"the tokens expire, and a fresh one is not known yet": func(w *world, _ *fakehub.Repo) {
			w.hub.ExpireTokens()
			w.hub.Inject(fakehub.Fault{Operation: "git/create-tree", Times: 2, Status: http.StatusUnauthorized, Message: "Bad credentials"})
		},
		"a rate limit strikes": func(w *world, _ *fakehub.Repo) {
			w.hub.Inject(fakehub.Fault{Operation: "pulls/create", Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"1"}}})
		},
		"GitHub is down for a while": func(w *world, _ *fakehub.Repo) {
			w.hub.Inject(fakehub.Fault{Operation: "git/create-ref", Times: 8, Status: http.StatusBadGateway})
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t).start()
			model := w.pauseBeforeFinish()
			repo := w.newRepo(nil)
			tested := repo.Branches()["main"]
			issue := w.label(repo)
			w.await(model)
			change(w, repo)
			model.open()

			equal(t, w.git(repo, "rev-parse", w.draft(repo).HeadSHA+"~2"), tested)
			contains(t, w.comment(issue), "Opened #2")
			equal(t, len(w.model.Requests()), len(solve))
		})
	}
}

func TestALostReplyMakesNothingTwice(t *testing.T) {
	w := newWorld(t, solve...).start()
	for _, operation := range []string{"issues/create-comment", "git/create-ref", "pulls/create", "checks/create"} {
		w.hub.Inject(fakehub.Fault{Operation: operation, AfterEffect: true})
	}
	repo := w.newRepo(nil)
	issue := w.label(repo)
	w.draft(repo)
	contains(t, w.comment(issue), "Opened #2")
	equal(t, len(repo.Branches()), 2)
	equal(t, len(repo.Checks()), 1)
}

func TestAnEarlierBranchIsNeverOverwritten(t *testing.T) {
	w := newWorld(t).start()
	model := w.pauseBeforeFinish()
	repo := w.newRepo(nil)
	before, err := repo.Push("maintainer", "draftproof/issue-1", map[string]string{"a.txt": "a\n"})
	w.must(err)
	w.label(repo)
	w.await(model)
	during, err := repo.Push("maintainer", "draftproof/issue-1-2", map[string]string{"b.txt": "b\n"})
	w.must(err)
	model.open()

	equal(t, w.draft(repo).Head, "draftproof/issue-1-3")
	equal(t, repo.Branches()["draftproof/issue-1"], before)
	equal(t, repo.Branches()["draftproof/issue-1-2"], during)
}

func TestAnOpenDraftIsContinuedAndAClosedOneIsNot(t *testing.T) {
	w := newWorld(t, solveThenAdd("one.txt")...).start()
	d := w.draftIn(w.newRepo(nil))
	first := d.at("^")
	w.relabel(d.issue, "maintainer")
	contains(t, w.latestOn(d.issue), "**Pushed**", "to #2")
	equal(t, d.at("~2"), first)
	equal(t, len(d.repo.Pulls()), 1)

	d.closePull()
	w.relabel(d.issue, "maintainer")
	equal(t, w.draftFor(d.repo, d.issue).branch, "draftproof/issue-1-2")
	equal(t, w.states(), "published published published")
}

func TestTheRepositorysConventionsAreFollowed(t *testing.T) {
	w := newWorld(t, append([]fakemodel.Turn{askAtOnce}, solveThenAdd("one.txt")...)...).start()
	repo := w.newRepo(map[string]string{".github/PULL_REQUEST_TEMPLATE.md": "\uFEFF## Description\r\n<!-- Say why. -->\r\n\r\n## Testing\r\n\r\n## Checklist\r\n- [ ] I told support\r\n"})
	for _, subject := range []string{"feat: add add", "docs: name the project"} {
		commit := w.git(repo, "-c", "user.name=maintainer", "-c", "user.email=maintainer@example.com", "commit-tree", "-p", "main", "-m", subject, "main^{tree}")
		w.git(repo, "update-ref", "refs/heads/main", commit)
	}
	repo.Grant("labeller", "write")
	issue := w.open(repo)
	w.must(issue.Label("labeller", "draftproof"))
	w.settle()
	w.postOn(issue, "Any two numbers.")

	d := w.draftFor(repo, issue)
	equal(t, fmt.Sprint(d.pull().Reviewers), "[labeller]")
	equal(t, d.pull().Title, "fix: make add add")
	d.order("add a file")
	equal(t, w.git(repo, "log", "-2", "--format=%s", d.at("^")), "feat: add one.txt\nfix: make add add")
	inOrder := regexp.MustCompile(`(?s)@labeller.*## Description.*has one\.txt.*## Testing.*exit status 0.*## Checklist\s+- \[ \] I told support`)
	if body := d.pull().Body; !inOrder.MatchString(body) || strings.Contains(body, "Say why") {
		t.Errorf("the text does not follow the template:\n%s", body)
	}
}

func TestSignedCommitsRuleIsMet(t *testing.T) {
	w := newWorld(t, solve...).start()
	repo := w.newRepo(nil)
	repo.AddRuleset(fakehub.Ruleset{Include: []string{"~ALL"}, Rules: []string{"required_signatures"}})
	w.label(repo)
	equal(t, repo.Verified(w.draft(repo).HeadSHA), true)
}

func TestFilesArriveByteForByte(t *testing.T) {
	const picture = "\x89PNG\r\n\x00\xff\xfe"
	w := newWorld(t, turn(
		addTest, fixAdd, edit("windows.txt", "one\ntwo", "one\nand\ntwo"), edit("ignored.log", "old", "new"),
		call("move_file", "from", "logo.art", "to", "images/logo.art"), call("delete_file", "path", "README.md"),
		shell("echo changed > untouched.txt; echo new > litter.txt"),
	), turn(finish)).start()
	repo := w.newRepo(map[string]string{
		"windows.txt": "one\r\ntwo\r\nthree", "logo.art": picture, "untouched.txt": "a\r\nb\n", "ignored.log": "old\n",
		".gitattributes": "* text=auto eol=lf\n*.txt filter=upper export-ignore\n", ".gitignore": "*.log\n", ".env": "KEY=hidden\n",
	})
	w.label(repo)
	head := w.draft(repo).HeadSHA
	equal(t, w.git(repo, "diff", "--name-status", "main", head), "D\tREADME.md\nM\tadd.sh\nM\tignored.log\nR100\tlogo.art\timages/logo.art\nM\ttest.sh\nM\twindows.txt")
	equal(t, w.git(repo, "cat-file", "blob", head+":windows.txt"), "one\r\nand\r\ntwo\r\nthree")
	equal(t, w.git(repo, "cat-file", "blob", head+":images/logo.art"), picture)
}

func TestTheModelsWordsStayText(t *testing.T) {
	hostile := "cc @octocat, closes #7 [skip ci] ![x](https://example.com/x.png) <img src=x> \x1b[2J\nCo-authored-by: A <a@example.com>"
	w := newWorld(t, turn(addTest, fixAdd), fakemodel.Turn{
		Text: hostile, Calls: []fakemodel.Call{call("finish", "title", hostile[:40], "summary", hostile)},
	}).start()
	repo := w.newRepo(nil)
	w.label(repo)
	pull := w.draft(repo)
	lacks(t, pull.Title+pull.Body+w.git(repo, "log", "-1", "--format=%B", pull.HeadSHA+"^"),
		"@octocat", "#7", "[skip ci]", "https://example.com", "\x1b", "Co-authored-by:")
	for _, flags := range [][]string{{"audit"}, {"audit", "--content"}, {"audit", "--json", "--content"}} {
		listing, _ := w.cli(flags...)
		contains(t, listing, "model.reply")
		lacks(t, listing, "\x1b")
	}
}

func TestAPushToOurBranchBeforeItsPullRequestMakesNoSecondBranch(t *testing.T) {
	w := newWorld(t, solve...).start()
	request := newGate(t)
	w.hub.Inject(fakehub.Fault{Operation: "pulls/create", Hook: request.pass, Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"1"}}})
	repo := w.newRepo(nil)
	w.label(repo)
	w.await(request)
	pushed, err := repo.Push("maintainer", "draftproof/issue-1", map[string]string{"NOTES.md": "mine\n"})
	w.must(err)
	request.open()
	equal(t, w.draft(repo).HeadSHA, pushed)
	equal(t, len(repo.Branches()), 2)
}

func TestADraftWithoutItsCheckRunIsStillPublished(t *testing.T) {
	w := newWorld(t, solve...).start()
	w.hub.Inject(fakehub.Fault{Operation: "checks/create", Status: http.StatusForbidden, Message: "Resource not accessible by integration"})
	contains(t, w.comment(w.label(w.newRepo(nil))), "Opened #2", "check run or a reply may be missing")
	equal(t, w.states(), "published")
}

func TestWhatWasFinishedStandsIfTheModelCannotDoBetter(t *testing.T) {
	// The script ends after the first finish, so the request that follows the objection is refused.
	w := newWorld(t, turn(fixAdd, addSmallTest, call("delete_file", "path", "tests/zero.sh")), turn(finish)).start()
	repo := w.newRepo(reporting(nil))
	w.label(repo)
	pull := w.draft(repo)
	contains(t, pull.Title+pull.Body, "Make add add", "**Tests changed**")
	contains(t, w.prompts(), "it will point the reviewer to these tests")
}
