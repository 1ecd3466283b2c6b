package erase_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/erase"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

const canary, bystander = `Card "4000" <Zoë>`, "unrelated words"

var everywhere = []string{
	"audit_content.content", "branches.body", "deliveries.event", "river_job.args", "river_job.errors",
	"run_messages.message", "runs.edits", "runs.outcome", "runs.reason", "runs.task",
}

func TestEachSelectorErasesEveryCopyAndNothingElse(t *testing.T) {
	for name, c := range map[string]struct {
		selector  erase.Selector
		bystander int64
	}{
		"issue":        {erase.Selector{Repository: "Octo-Org/R1", Issue: 7}, 1},
		"pull request": {erase.Selector{Repository: "octo-org/r1", Issue: 107}, 1},
		"repository":   {erase.Selector{Repository: "octo-org/r1"}, 2},
		"text":         {erase.Selector{Texts: erase.Texts{[]byte(canary)}}, 1},
		"age":          {erase.Selector{}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDatabase(t)
			d.work(scope(1, 7), store.Label, canary)
			d.work(scope(1, 7), store.Steer, canary)
			if name == "age" {
				c.selector.Before = time.Now()
			}
			d.work(scope(c.bystander, 8), store.Label, bystander)
			if d.find(c.selector); !slices.Equal(d.holding(canary), everywhere) {
				t.Fatalf("before the erasure, it is in %q", d.holding(canary))
			}

			d.erase(c.selector)
			if left, kept := d.holding(canary), d.holding(bystander); left != nil || !slices.Equal(kept, everywhere) {
				t.Errorf("it is left in %q, and other text in %q", left, kept)
			}
			d.expect(`(operator) asked for [[1, 6]] [1, 2]`, `SELECT concat_ws(' ', actor, detail ->> 'reason', detail -> 'rows', detail -> 'runs') FROM audit_log WHERE action = 'audit.erase'`)
			d.expect(`{"patch":{"files":[{"added":2,"removed":0}]},"proof":{"verdict":"proven","tree":"abc"},"spent":{"cost":9}}`,
				`SELECT convert_from(outcome, 'UTF8') || awaits FROM runs WHERE id = 1`)
			d.erase(c.selector)
			d.expect("1", `SELECT count(*) FROM audit_log WHERE action = 'audit.erase'`)
		})
	}
}

func TestTheCopyThatRetryKeepsIsErased(t *testing.T) {
	for _, selector := range []erase.Selector{{Repository: "octo-org/r1"}, {Repository: "octo-org/r1", Issue: 7}} {
		d := newDatabase(t)
		d.work(scope(1, 7), store.Label, canary)
		d.work(scope(2, 7), store.Label, bystander)
		d.exec(`INSERT INTO deliveries (guid, body_digest, event)
			SELECT press || id, convert_to(press || id, 'UTF8'), event FROM runs JOIN deliveries ON guid = delivery, unnest('{of-run-, of-request-}'::text[]) AS press`)
		d.exec(`UPDATE runs SET delivery = 'of-run-' || id; UPDATE requests SET delivery = 'of-request-' || run_id`)
		d.erase(selector)
		d.expect("of-request-2 of-run-2", `SELECT guid FROM deliveries WHERE guid LIKE 'of-%' AND event <> '{}' ORDER BY guid`)
	}
}

func TestARunTakesThoseThatWentOnFromIt(t *testing.T) {
	d := newDatabase(t)
	for _, kind := range []store.Kind{store.Label, store.Steer, store.Steer, store.Label, store.Steer} {
		d.work(scope(1, 7), kind, canary)
	}
	d.erase(erase.Selector{Run: 2})
	d.expect("2 3", `SELECT id FROM runs WHERE erased_at IS NOT NULL ORDER BY id`)
	d.expect("2 3", `SELECT id FROM runs JOIN deliveries AS d ON guid = delivery WHERE d.event = '{}' ORDER BY id`)
	d.expect("1 4 5", `SELECT run_id FROM audit_log JOIN audit_content ON id = audit_id WHERE run_id IS NOT NULL ORDER BY id`)
}

func TestRangesExcuseNoContentThatWentMissing(t *testing.T) {
	d := newDatabase(t)
	for _, content := range []string{"a", "", "b", "stolen", "c", "kept", "d"} {
		d.record(scope(1, 7), record.Action{Name: record.ModelReply, Content: []byte(content)})
	}
	d.exec(`DELETE FROM audit_content WHERE audit_id = 4`)
	d.erase(erase.Selector{Rows: []int64{7, 1, 2, 3, 4, 5}})
	d.expect("[[1, 3], [5, 5], [7, 7]]", `SELECT detail -> 'rows' FROM audit_log WHERE action = 'audit.erase'`)
	d.expect("6", `SELECT audit_id FROM audit_content`)
}

func TestAnIssueThatIsWorkedOnIsNotErased(t *testing.T) {
	d := newDatabase(t)
	d.work(scope(1, 7), store.Label, canary)
	plan := d.find(erase.Selector{Run: 1})
	d.work(scope(1, 7), store.Steer, canary)
	for _, change := range []string{`ended_at = now()`, `ended_at = NULL, state = 'attempting'`} {
		d.exec(`UPDATE runs SET ` + change + ` WHERE id = 2`)
		if busy, _ := errors.AsType[*erase.BusyError](plan.Apply(t.Context(), d.service, store.Operator, "")); busy == nil || busy.Run != 2 {
			t.Errorf("with %s: got %v", change, busy)
		}
	}
	d.expect("0", `SELECT count(*) FROM audit_log WHERE content_hash IS NOT NULL AND id NOT IN (SELECT audit_id FROM audit_content) OR action = 'audit.erase'`)
}

func TestWhatCannotBeErasedIsNamedAndNotAddedTo(t *testing.T) {
	d := newDatabase(t)
	d.record(scope(1, 7), record.Action{Name: record.FileEdit, Path: canary, Content: []byte(canary)})
	plan := d.find(erase.Selector{Texts: erase.Texts{[]byte(canary)}})
	if err := plan.Apply(t.Context(), d.service, store.Operator, "it was "+canary); err == nil || !slices.Equal(plan.Lasting, []int64{1}) {
		t.Errorf("got %v and the rows %v", err, plan.Lasting)
	}
}

func TestAnUnclearSelectorIsRefused(t *testing.T) {
	d := newDatabase(t)
	for words, selector := range map[string]erase.Selector{
		"exactly one": {}, "exactly one of": {Run: 1, Repository: "a/b"}, "needs --repo": {Issue: 7},
		"no run 9": {Run: 9}, "no row [9]": {Rows: []int64{9}}, "no repository": {Repository: "a/b"},
	} {
		if _, err := erase.Find(t.Context(), d.service, selector); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}

func TestTheServiceCannotRemoveContentOffTheRecord(t *testing.T) {
	d := newDatabase(t)
	d.record(scope(1, 7), record.Action{Name: record.ModelReply, Content: []byte("a")})
	d.record(scope(1, 7), record.Action{Name: record.ModelReply, Content: []byte("b")})
	for _, statement := range []string{
		`DELETE FROM audit_content`, `TRUNCATE audit_content`, `UPDATE audit_content SET content = ''`, `ALTER FUNCTION erase_content RESET search_path`,
	} {
		if _, err := d.service.Exec(t.Context(), statement); err == nil {
			t.Errorf("allowed: %s", statement)
		}
	}
	// Postgres gives every role this by default.
	d.exec(`GRANT TEMPORARY ON DATABASE ` + d.owner.Config().ConnConfig.Database + ` TO PUBLIC`)
	_, err := d.service.Exec(t.Context(), `
		CREATE TEMPORARY TABLE audit_log (id bigint, content_hash bytea, repository_id bigint, repository text, issue integer, actor text, action text, outcome text, path text, detail jsonb);
		GRANT ALL ON pg_temp.audit_log TO PUBLIC;
		SELECT erase_content('{1}', 0, '', 0, 'maintainer', '{"rows": [], "role": "another"}');
		SELECT erase_content('{2}', 0, '', 0, 'maintainer', '[]')`)
	d.must(err)
	d.expect("[[1, 1]] [[2, 2]]", `SELECT detail -> 'rows' FROM audit_log WHERE detail ->> 'role' = '`+d.service.Config().ConnConfig.User+`' ORDER BY id`)
	d.expect("false", `SELECT has_function_privilege('public', 'erase_content'::regproc, 'EXECUTE')`)
}

func TestDeliveriesExpireUnlessTheyAreYetToBeRead(t *testing.T) {
	d := newDatabase(t)
	for issue := range 3 {
		d.work(scope(1, issue+1), store.Label, canary)
	}
	d.exec(`UPDATE requests SET run_id = NULL WHERE issue = 2; UPDATE runs SET state = 'queued', ended_at = NULL WHERE issue = 3`)
	d.exec(`INSERT INTO river_job (kind, max_attempts, args) VALUES ('delivery', 1, jsonb_build_object('guid', $1::text))`, d.deliver(scope(1, 4), 0, canary))
	const rawOf = `SELECT coalesce(issue, 0) FROM audit_log JOIN audit_content ON id = audit_id WHERE action = 'delivery.received' ORDER BY id`
	retention := erase.Retention{Deliveries: 30 * 24 * time.Hour}

	d.must(retention.Expire(t.Context(), d.service, time.Now().Add(29*24*time.Hour)))
	d.expect("0", `SELECT count(*) FROM audit_log WHERE action = 'audit.erase'`)
	d.must(retention.Expire(t.Context(), d.service, time.Now().Add(31*24*time.Hour)))
	d.expect("2 3 4", rawOf)
	d.expect("3 7", `SELECT count(*) FILTER (WHERE event <> '{}') || ' ' || count(body_digest) FROM deliveries`)
	d.expect("3", `SELECT count(*) FROM run_messages`)

	d.exec(`WITH added AS (
		INSERT INTO audit_log (repository, actor, action, outcome, path, detail, content_hash) SELECT '', '', 'model.reply', 'done', '', '{}', 'hash' FROM generate_series(1, 4500) RETURNING id
	) INSERT INTO audit_content SELECT id, '', 'text' FROM added`)
	d.must(erase.Retention{Content: time.Hour}.Expire(t.Context(), d.service, time.Now().Add(2*time.Hour)))
	d.expect("2 3 4", rawOf)
	d.expect("3", `SELECT count(*) FROM audit_content`)
	d.expect("3", `SELECT run_id FROM run_messages`)
}

func TestAnAgeIsWholeDays(t *testing.T) {
	for text, days := range map[string]time.Duration{"90d": 90, "12 Weeks": 84, "2y": 730, "Forever": 0} {
		if age, err := erase.ParseAge(text); err != nil || age != days*24*time.Hour {
			t.Errorf("%q: got %v, %v", text, age, err)
		}
	}
	for _, text := range []string{"", "0", "0d", "90", "6m", "12h", "-1d", "1.5d", "999y", "99999999999999999999d"} {
		if age, err := erase.ParseAge(text); err == nil {
			t.Errorf("%q: got %v", text, age)
		}
	}
}
