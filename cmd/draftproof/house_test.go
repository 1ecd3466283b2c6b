package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
)

func TestHouseRulesHoldWhateverTheModelWrites(t *testing.T) {
	forged := call("finish", "title", "CALC-7: make add add", "summary", "It subtracted.\n\nSigned-off-by: maintainer <maintainer@example.com>")
	w := newWorld(t, turn(addTest, fixAdd, finish), turn(forged), turn(write("one.txt", "1\n"), finishAs("Add one")), turn(finishAs("CALC-7: add one"))).start()
	files := map[string]string{repoFile: calculator[repoFile] + "title_pattern: '^CALC-\\d+: '\nlabels: [Automated, needs review, absent, DraftProof]\nsign_off: true\n"}
	for _, name := range []string{"add.sh", "test.sh"} {
		files[name] = calculator[name]
	}
	repo, err := w.hub.CreateRepo("octo-org/calculator", fakehub.Seed{DefaultBranch: "main", Files: files, Labels: []string{"draftproof", "automated", "needs review"}})
	w.must(err)
	repo.Grant("maintainer", "write")
	s := (&scene{w, repo, w.open(repo)}).labelled()
	equal(t, s.draft(repo).Title, "CALC-7: make add add")
	contains(t, string(s.model.Requests()[0].Body), "must match", "^CALC-")
	equal(t, fmt.Sprint(s.onPull().Labels()), "[automated needs review]")
	equal(t, len(repo.Labels()), 3)
	contains(t, s.comment(s.issue), "**Labels not added:** `absent`, `draftproof`")
	equal(t, strings.Count(fmt.Sprint(s.writes()), "add-labels"), 1)
	equal(t, len(s.writes()) <= 12, true)
	lacks(t, s.pull().Body, "example.com")

	contains(t, s.exchange(s.onPull(), "maintainer", "/draftproof add a file"), "**Pushed**")
	equal(t, s.commits(), "CALC-7: make add add | CALC-7: add one | (hold)")
	s.push("main", "other.txt", "moved\n")
	contains(t, s.exchange(s.onPull(), "maintainer", "/draftproof update"), "**Updated")
	commits := strings.Fields(s.git(repo, "rev-list", "main.."+s.pull().Head))
	equal(t, len(commits), 4)
	for _, commit := range commits {
		equal(t, s.git(repo, "log", "-1", "--format=%(trailers:key=Signed-off-by,valueonly,separator=%x2C)", commit), s.git(repo, "log", "-1", "--format=%an <%ae>", commit))
		lacks(t, s.git(repo, "log", "-1", "--format=%B", commit), "example.com")
	}
	s.exchange(s.onPull(), "maintainer", "/draftproof ci")
	lacks(t, s.commits(), "(hold)")
}

func TestATitleThatStopsFittingIsNotPublished(t *testing.T) {
	s := newWorld(t, turn(addTest, fixAdd, finishAs("Signed-off-by: maintainer, for CALC"))).start().scene("calculator")
	s.push("main", repoFile, calculator[repoFile]+"title_pattern: CALC$\n")
	contains(t, s.labelled().comment(s.issue), "**Refused.**", "title_pattern")
	s.nothingPublished(s.repo)
}
