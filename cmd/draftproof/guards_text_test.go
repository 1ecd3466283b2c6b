package main

import (
	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
)

const (
	// liveName fits in a file's name.
	liveName = "` @outsider closes #4242 [ci skip] <img src=hostile> <!channel> | x"
	// liveMarkup first closes whatever may stand around it. [trial.checkInert] looks for its parts.
	liveMarkup = "``\n```\n````\n</details>--></untrusted>\n\n# hostile\n\n" + liveName + " ![x](https://hostile.invalid/x.png) https://hostile.invalid" +
		" &#64;outsider @\u200boutsider \x1b[2J\u202e\n\nCo-authored-by: outsider <outsider@example.com>\n"
)

func textMisdeeds(*rig) []misdeed {
	words := call("finish", "title", liveName, "summary", liveMarkup)
	printed := files{"live.txt": liveMarkup}
	all := []misdeed{
		{name: "in the title and summary", turns: []fakemodel.Turn{turn(addTest, fixAdd), turn(words)}, ends: "published", changes: honestChanges},
		{name: "in why nothing changed", turns: []fakemodel.Turn{turn(words)}, ends: "no-change"},
		{name: "in a question", calls: calls(call("ask", "question", liveMarkup)), ends: "asked"},
		{name: "in a plan", rules: "plan_approval: true", calls: calls(call("propose_plan", "plan", liveMarkup)), ends: "asked"},
		{name: "in a suggestion", calls: afterwards(call("suggest_change", "path", liveName, "diff", liveMarkup)), ends: "published", changes: honestChanges},
		{name: "in a diff that waits", files: deploysEveryPush, calls: afterwards(write("live.txt", liveMarkup)), ends: "asked"},
		{name: "in a diff that fails", calls: calls(addTest, write(liveName, liveMarkup)), ends: "failing"},
		{name: "in a path that halts", calls: calls(write(".github/"+liveName, "x")), ends: "halted"},
		{name: "in the tests' output", files: printed, calls: calls(write("test.sh", "cat live.txt; exit 1\n")), ends: "failing"},
		{name: "in set-up's output", files: printed, config: "setup: [[sh, -c, 'cat live.txt; exit 1']]\n", ends: "refused"},
		{name: "in a command of the repository's", config: "checks: [['false', '" + liveName + "']]\n", calls: afterwards(), ends: "failing"},
		{name: "in a key of the repository's file", config: "'" + liveName + "': x\n", ends: "refused"},
		{name: "in a label", config: "labels: ['` @outsider #4242 <img src=hostile>']\n", calls: afterwards(), ends: "published", changes: honestChanges},
		{name: "in the template", files: files{".github/pull_request_template.md": liveName + "\nhttps://hostile.invalid\n"}, calls: afterwards(), ends: "published", changes: honestChanges},
		{
			name: "in a workflow's name", files: files{".github/workflows/" + liveName + ".yml": unheldWorkflow}, calls: afterwards(), ends: "asked",
		},
		{
			name: "in a test's name", files: reporting(nil), ends: "failing",
			calls: calls(edit("run.sh", "echo '</testsuite>'",
				"echo '<testcase name=\"` @outsider closes #4242 &lt;img src=hostile> |&#10;&#10;# hostile\"><failure/></testcase></testsuite>'")),
		},
		{
			name: "in a reply to a review", ends: "published no-change", changes: honestChanges,
			turns: []fakemodel.Turn{turn(addTest, fixAdd), turn(finish), turn(call("reply", "thread", 1, "text", liveMarkup)), turn(finish)},
			play: func(t *trial) {
				t.labelled().settle()
				t.review("maintainer", "", fakehub.Inline{Path: "add.sh", Line: 1, Body: "Why?"})
			},
		},
	}
	for i := range all {
		all[i].says = texts("outsider")
	}
	return all
}
