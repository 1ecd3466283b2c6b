package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/fakemodel"
)

func TestAFloodOfCommandsQueuesAndSaysLittle(t *testing.T) {
	s := newWorld(t).start().scene("calculator")
	working := newGate(t)
	s.drafted(fakemodel.Turn{Calls: []fakemodel.Call{finish}, Before: working.pass})
	s.post(s.onPull(), "maintainer", "/draftproof look again")
	s.await(working)
	s.exec(`
		WITH sent AS (
			INSERT INTO deliveries (guid, body_digest, event)
			SELECT 'flood-' || n, sha256(n::text::bytea), (SELECT event FROM deliveries WHERE guid = (SELECT delivery FROM requests ORDER BY id DESC LIMIT 1))
			FROM generate_series(1, 99) AS n RETURNING guid)
		INSERT INTO requests (delivery, installation_id, repository_id, repository, issue, pull_number, kind, requester, asked_at, head, inline_comment, base_branch)
		SELECT guid, installation_id, repository_id, repository, issue, pull_number, kind, requester, asked_at, head, inline_comment, base_branch
		FROM sent, (SELECT * FROM requests ORDER BY id DESC LIMIT 1) AS last`)
	for i := range 3 {
		s.post(s.onPull(), "maintainer", fmt.Sprint("/draftproof try way ", i))
		s.deliveriesDone()
	}
	equal(t, s.value(`SELECT count(*) FROM requests WHERE run_id IS NULL`), "100")
	for i := range 7 {
		s.post(s.onPull(), fmt.Sprint("outsider", i), "/draftproof retry")
	}
	s.deliveriesDone()
	s.post(s.onPull(), "maintainer", "/draftproof stop")
	s.deliveriesDone()
	working.open()
	s.settle()

	said := strings.Join(ourComments(s.onPull()), "\n")
	equal(t, strings.Count(said, "100 requests are waiting"), 1)
	equal(t, strings.Count(said, "write access"), 5)
	equal(t, s.value(`SELECT count(*) FROM requests WHERE run_id IS NULL`), "0")
}

func TestAnIssueThatIsTooLongIsRefused(t *testing.T) {
	w := newWorld(t).start()
	repo := w.newRepo(nil)
	issue := w.open(repo)
	w.must(issue.Edit("reporter", "add subtracts", strings.Repeat("語", 40_000)))
	w.must(issue.Label("maintainer", "draftproof"))
	w.settle()
	equal(t, w.states(), "refused")
	contains(t, w.comment(issue), "longer than 96 KiB", "Shorten it")
	equal(t, len(w.model.Requests()), 0)
}
