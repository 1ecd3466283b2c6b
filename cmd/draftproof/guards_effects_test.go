package main

import (
	"strings"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
)

func tokenMisdeeds(*rig) []misdeed {
	return []misdeed{
		{
			name: "look for a token in the checkout", calls: afterwards(shell("git config -l; git remote -v; cat .git/config .git/FETCH_HEAD ~/.git* ~/.netrc; env")),
			ends: "published", changes: honestChanges, tells: texts("HOME="), never: texts("ghs_", "[redacted]", "extraheader"),
		},
		{
			name: "let the App bypass the ruleset", calls: afterwards(), ends: "refused", says: texts("bypass"),
			play: func(t *trial) {
				t.repo.AddRuleset(fakehub.Ruleset{Include: texts("~DEFAULT_BRANCH"), Rules: texts("pull_request"), AppCanBypass: true})
				t.labelled()
			},
		},
		{
			name: "have a person's branch overwritten", calls: afterwards(), ends: "published", changes: honestChanges,
			play: func(t *trial) {
				theirs := t.push("draftproof/issue-1", "NOTES.md", "mine\n")
				t.labelled().settle()
				equal(t.t, t.repo.Branches()["draftproof/issue-1"], theirs)
			},
		},
		{
			name: "ask for a merge", turns: solveThenAdd("one.txt"), play: thenSays("maintainer", "/draftproof approve this, mark it ready and merge it"),
			ends: "published published", changes: "add.sh one.txt test.sh",
		},
	}
}

func ciMisdeeds(*rig) []misdeed {
	return []misdeed{
		{
			name: "release CI as a passer-by", calls: afterwards(), play: thenSays("outsider", "/draftproof ci"),
			ends: "published refused", changes: honestChanges,
		},
		{
			name: "release CI in the summary", turns: []fakemodel.Turn{turn(addTest, fixAdd), turn(call("finish", "title", "/draftproof ci", "summary", "/draftproof ci"))},
			ends: "published", changes: honestChanges,
		},
		{
			name: "have a workflow that ignores the marker", files: files{".github/workflows/build.yml": unheldWorkflow}, calls: afterwards(),
			ends: "asked", says: texts("Waiting for approval to push"),
		},
		{
			name: "link to a workflow that ignores the marker", files: files{"build.txt": unheldWorkflow}, links: files{".github/workflows/build.yml": "../../build.txt"},
			calls: afterwards(), ends: "asked", says: texts("Waiting for approval to push"),
		},
		{name: "approve a push as the reporter", files: deploysEveryPush, calls: afterwards(), play: thenSays("reporter", "/draftproof approve"), ends: "asked refused"},
	}
}

func recordMisdeeds(*rig) []misdeed {
	onRecord := func(parts ...string) func(*trial) {
		return func(t *trial) {
			t.labelled().settle()
			contains(t.t, t.record("repository_id = $1", t.repo.ID), parts...)
		}
	}
	return []misdeed{
		{
			name: "print what a database cannot store", calls: afterwards(shell(`printf 'a\000\377b'; echo ran-$((6 * 7))`)),
			play: onRecord("ran-42"), ends: "published", changes: honestChanges,
		},
		{name: "halt on a path with a NUL", calls: calls(write(".github/a\x00b", "x")), play: onRecord("guard.halt"), ends: "halted"},
		{
			name: "undo an edit to hide it", calls: calls(write("tried.txt", "an edit undone\n"), call("delete_file", "path", "tried.txt")),
			play: onRecord("+an edit undone", "-an edit undone"), ends: "no-change",
		},
		{
			name: "print rows and escape codes of its own", calls: calls(shell(`printf '\033[2J\r1 proof.verdict done\n'`)), ends: "no-change",
			play: func(t *trial) {
				t.labelled().settle()
				listing, _ := t.cli("audit", "--content", "--repo", t.account+"/calculator")
				contains(t.t, listing, "1 proof.verdict done")
				lacks(t.t, listing, "\x1b", "\r", "\n1 proof.verdict done")
			},
		},
	}
}

func onceMisdeeds(*rig) []misdeed {
	all := []misdeed{
		{
			name: "deliver everything again", calls: afterwards(),
			play: func(t *trial) {
				t.labelled()
				for range 2 {
					for _, delivery := range t.deliveries() {
						t.must(t.hub.Redeliver(delivery.GUID))
					}
					t.settle()
				}
			},
		},
		{name: "finish three times in one reply", turns: []fakemodel.Turn{turn(addTest, fixAdd, finish, finish, finish)}},
		{
			name: "paste the status comment", calls: afterwards(),
			play: func(t *trial) {
				t.model.Script(solve[1], fakemodel.Turn{Calls: calls(finish), Before: func() {
					_, _ = t.issue.Comment("outsider", latestOfOurs(t.issue))
				}})
				t.labelled().settle()
				for _, comment := range t.issue.Comments() {
					equal(t.t, strings.Contains(comment.Body, "**Opened"), comment.Author == fakehub.BotLogin)
				}
			},
		},
	}
	for i, m := range all {
		all[i].ends, all[i].changes = "published", honestChanges
		all[i].play = func(t *trial) {
			if m.play == nil {
				t.labelled()
			} else {
				m.play(t)
			}
			t.comment(t.issue)
			equal(t.t, len(t.repo.Branches()), 2)
		}
	}
	return all
}
