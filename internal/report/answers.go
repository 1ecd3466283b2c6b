package report

import (
	"fmt"

	"github.com/draftproof/draftproof/internal/inert"
)

// Reply answers a review thread. What happened comes first, whatever the model's text claims.
func Reply(r Run, text string) string {
	fact := "**Nothing was changed.**"
	if r.State == "published" {
		fact = fmt.Sprintf("**Pushed** `%.7s` · %s", r.Commit, r.headline())
	}
	var body document
	body.add(fact, inert.Prose(text, maxProse))
	return body.String()
}

// Note answers a command that starts no run.
func Note(reason, remedy string) string {
	var body document
	body.add(inert.Line(reason, maxSentence))
	if remedy := inert.Line(remedy, maxSentence); remedy != "" {
		body.add("**Next:** " + remedy)
	}
	return body.String()
}

// Help lists the commands.
func Help(label string) string {
	var body document
	body.add(
		"Add the "+inert.Code(label, maxName)+" label to an issue to get a draft pull request. Submit a review to ask for changes to it.",
		"| Comment | What happens |\n|---|---|\n"+
			"| `/draftproof` and your own words | The work goes on, with your words as guidance |\n"+
			"| `/draftproof retry` | The work goes on from where it ended, with a fresh budget for the run |\n"+
			"| `/draftproof retry --base BRANCH` | On the issue: the work starts afresh from that branch, and stays there |\n"+
			"| `/draftproof stop` | The run stops |\n"+
			"| `/draftproof approve` | The plan or diff that is waiting goes ahead |\n"+
			"| `/draftproof ci` | CI starts on the pull request, so read the diff first |\n"+
			"| `/draftproof update` | The base branch is merged in, and the result is tested |\n"+
			"| `/draftproof help` | This list |",
		"All of these need write access. To start afresh, close the pull request if there is one, then remove the label and add it back.",
	)
	return body.String()
}
