package main

import (
	"strings"
	"syscall"
	"testing"
)

const canLift = "role can lift the audit log's guards"

func TestAStartPutsTheAuditLogsGuardBackAndAlerts(t *testing.T) {
	w := newWorld(t)
	w.env["DRAFTPROOF_DATABASE_URL"] = w.env["DRAFTPROOF_DATABASE_OWNER_URL"]
	delete(w.env, "DRAFTPROOF_DATABASE_OWNER_URL")
	equal(t, strings.Count(w.start().alerts(), "unguarded"), 0)
	for lifts := 1; lifts <= 2; lifts++ {
		w.signal(syscall.SIGTERM)
		w.exec(`ALTER TABLE audit_log DISABLE TRIGGER append_only`)
		equal(t, strings.Count(w.start().alerts(), "the trigger append_only on audit_log is off"), lifts)
		if _, err := w.db.Exec(t.Context(), `DELETE FROM audit_log`); err == nil {
			t.Fatal("the log can be emptied")
		}
	}
	equal(t, strings.Count(w.logs.String(), canLift+`","role":"`+w.db.Config().ConnConfig.User), 3)
}

func TestAServiceThatCannotPutAGuardBackDoesNotStart(t *testing.T) {
	w := newWorld(t)
	w.succeeds("migrate")
	w.exec(`DROP TRIGGER append_only ON audit_leaves`)
	ownerURL := w.env["DRAFTPROOF_DATABASE_OWNER_URL"]
	delete(w.env, "DRAFTPROOF_DATABASE_OWNER_URL")
	w.refuses("the trigger append_only on audit_leaves is missing", "serve")

	w.env["DRAFTPROOF_DATABASE_OWNER_URL"] = ownerURL
	contains(t, w.succeeds("migrate"), "It has put that right")
	contains(t, w.start().alerts(), "audit_leaves is missing")
	lacks(t, w.logs.String(), canLift)
}
