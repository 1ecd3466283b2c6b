package main

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestTheRecordIsSealedVerifiedAndRestored(t *testing.T) {
	w := newWorld(t)
	run := func(wantCode int, args ...string) string {
		t.Helper()
		output, code := w.cli(args...)
		if code != wantCode {
			t.Fatalf("%v ended with %d, want %d:\n%s", args, code, wantCode, output)
		}
		return output
	}
	sealed := func(rows string) {
		w.until(rows+" rows are sealed", func() bool { return w.value(`SELECT count(*) FROM audit_leaves`) == rows })
	}
	const addRow = `INSERT INTO audit_log (repository, actor, action, outcome, path, detail) VALUES ('', 'maintainer', 'file.read', 'done', '', '{}')`
	contains(t, run(1, "keys"), "no signing key")

	w.start().exec(addRow)
	sealed("1")
	early := w.file("early", run(0, "audit", "checkpoint"))
	w.exec(`CREATE TABLE backup AS TABLE audit_head`)
	run(0, "keys", "rotate")
	sealed("2")
	equal(t, w.recorded("key.rotate", "done"), true)
	keys := run(0, "keys")
	equal(t, strings.Count(keys, "\n"), 2)
	w.exec(addRow)
	w.signal(syscall.SIGTERM)
	late, keyFile := w.file("late", run(0, "audit", "checkpoint")), w.file("keys.txt", keys)

	auditor := []string{"audit", "verify", "--data-dir", filepath.Join(w.dir, "none"), "--key", keyFile, "--checkpoint", early, "--checkpoint", late}
	contains(t, run(0, auditor...), "is intact", "Rows sealed: 3.", "late, at size 3")
	contains(t, run(1, "audit", "verify", "--checkpoint", keyFile), "is not a checkpoint")

	w.exec(`DROP FUNCTION refuse_rewrite CASCADE; DELETE FROM audit_log WHERE id > 1; DELETE FROM audit_leaves WHERE leaf > 0;
		UPDATE audit_head SET note = (SELECT note FROM backup)`)
	contains(t, run(3, auditor...), "cut: from row 2 on", "FAILS")
	contains(t, run(3, "audit", "verify"), "cut: ")
	w.start().until("an alert is raised", func() bool { return w.recorded("alert.send", "done") })
	run(0, "audit", "accept", "--reason", "restored a backup")
	w.exec(addRow)
	w.until("every row is sealed", func() bool {
		return w.value(`SELECT (SELECT count(*) FROM audit_leaves) = count(*) FROM audit_log`) == "true"
	})
	contains(t, run(0, "audit", "verify", "--checkpoint", early), "is intact", "accepted a restored database")
}

func TestNoModelIsPaidWhileSealingHasStopped(t *testing.T) {
	w := newWorld(t, solve...).start()
	w.signal(syscall.SIGTERM)
	w.env["DRAFTPROOF_DATA_DIR"] = filepath.Join(w.dir, "another")
	s := w.start().scene("calculator").labelled()
	s.until("the run has ended or asked the model", func() bool { return s.runs() == "refused" || len(s.model.Requests()) > 0 })
	if len(s.model.Requests()) > 0 {
		t.Fatal("the model was asked")
	}
	contains(t, s.comment(s.issue), "not being sealed", "Ask the operator")

	w.cli("audit", "accept", "--reason", "the key is lost")
	contains(t, s.exchange(s.issue, "maintainer", "/draftproof retry"), "**Opened #2**")
}
