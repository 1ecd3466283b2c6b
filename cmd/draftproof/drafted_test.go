package main

import (
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
)

// drafted is an issue whose draft is open.
type drafted struct {
	*world
	repo   *fakehub.Repo
	issue  *fakehub.Issue
	number int
	branch string
}

// solveThenAdd scripts an honest run, then one round for each file, which adds it.
func solveThenAdd(files ...string) []fakemodel.Turn {
	turns := slices.Clone(solve)
	for _, file := range files {
		turns = append(turns, turn(write(file, "added in a round\n")), turn(call("finish", "title", "Add "+file, "summary", "It adds, and has "+file+".")))
	}
	return turns
}

func (w *world) draftIn(repo *fakehub.Repo) drafted {
	w.t.Helper()
	return w.draftFor(repo, w.label(repo))
}

// draftFor takes the newest pull request for the issue's, once the work is done.
func (w *world) draftFor(repo *fakehub.Repo, issue *fakehub.Issue) drafted {
	w.t.Helper()
	w.settle()
	pulls := repo.Pulls()
	if len(pulls) == 0 || pulls[len(pulls)-1].Number < issue.Number {
		w.t.Fatalf("there is no draft; the comments are %q", ourComments(issue))
	}
	pull := pulls[len(pulls)-1]
	return drafted{w, repo, issue, pull.Number, pull.Head}
}

func (d drafted) pull() fakehub.Pull {
	pulls := d.repo.Pulls()
	return pulls[slices.IndexFunc(pulls, func(pull fakehub.Pull) bool { return pull.Number == d.number })]
}

// head is empty once the branch is gone.
func (d drafted) head() string { return d.repo.Branches()[d.branch] }

// at resolves a suffix such as ^ or ^{tree} from the branch's head.
func (d drafted) at(suffix string) string { return d.git(d.repo, "rev-parse", d.head()+suffix) }

func (d drafted) conversation() *fakehub.Issue { return d.repo.Conversation(d.number) }

// post is a maintainer's comment on the pull request.
func (d drafted) post(text string) {
	d.t.Helper()
	d.postOn(d.conversation(), text)
}

func (w *world) postOn(issue *fakehub.Issue, text string) {
	w.t.Helper()
	_, err := issue.Comment("maintainer", text)
	w.must(err)
}

// order posts a command and returns our latest comment there, once the work is done.
func (d drafted) order(command string) string {
	d.t.Helper()
	return d.orderOn(d.conversation(), command)
}

func (w *world) orderOn(issue *fakehub.Issue, command string) string {
	w.t.Helper()
	w.postOn(issue, "/draftproof "+command)
	return w.latestOn(issue)
}

func (w *world) latestOn(issue *fakehub.Issue) string {
	w.t.Helper()
	w.settle()
	ours := ourComments(issue)
	lacks(w.t, strings.Join(ours, "\n"), "Working on this")
	if len(ours) == 0 {
		return ""
	}
	return ours[len(ours)-1]
}

func (d drafted) pushTo(branch, path, content string) string {
	d.t.Helper()
	commit, err := d.repo.Push("maintainer", branch, map[string]string{path: content})
	d.must(err)
	return commit
}

// conclusions lists those of a commit's check runs.
func (d drafted) conclusions(commit string) string {
	var all []string
	for _, check := range d.repo.Checks() {
		if check.SHA == commit {
			all = append(all, check.Conclusion)
		}
	}
	return strings.Join(all, " ")
}

func (d drafted) ranCIOn(commits ...string) {
	d.t.Helper()
	equal(d.t, strings.Join(d.repo.CIRuns(), " "), strings.Join(commits, " "))
}

// missing does something whose webhooks never arrive.
func (w *world) missing(do func()) {
	w.hub.SetWebhookURL("")
	do()
	w.hub.SetWebhookURL("http://" + w.address + webhookPath)
}

// shortJobsDone is settle for when a run is held up.
func (w *world) shortJobsDone() {
	w.t.Helper()
	w.until("the short jobs are done", func() bool {
		return w.value(`SELECT NOT EXISTS (SELECT FROM river_job WHERE finalized_at IS NULL AND (kind <> 'run' OR state = 'available') AND (kind, state) <> ('reconcile', 'scheduled'))`) == "true"
	})
}

// skipWaits does at once what would happen when leases, backoffs and a dead worker's jobs time out. The service must be down.
func (w *world) skipWaits() *world {
	w.exec(`UPDATE runs SET lease_until = now(); DELETE FROM rate_limits`)
	w.exec(`UPDATE river_job SET state = 'available', scheduled_at = now() WHERE finalized_at IS NULL AND kind <> 'run'`)
	return w
}

// alerts is the text of all that were raised.
func (w *world) alerts() string {
	w.settle()
	trail, _ := w.cli("audit", "--action", "alert.send", "--content")
	return trail
}
