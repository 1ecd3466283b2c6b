package ledger

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"golang.org/x/sync/errgroup"

	"github.com/draftproof/draftproof/migrations/schematest"
)

const headVersion = `SELECT (SELECT xmin::text FROM audit_head)`

// refusesToSeal starts the service anew on its folder.
func (f *fixture) refusesToSeal() {
	f.t.Helper()
	before := f.value(headVersion)
	restarted := Sealer{DB: f.DB, Keys: f.Keys, Audit: f.Audit, DataDir: f.DataDir}
	_, sealErr := restarted.Seal(f.t.Context())
	_, latestErr := Latest(f.t.Context(), f.DB, f.Keys.Public(), f.DataDir)
	for _, err := range []error{sealErr, latestErr} {
		if _, ok := errors.AsType[*Contradiction](err); !ok {
			f.t.Errorf("the error is %v, want a contradiction", err)
		}
	}
	f.expect(headVersion, before)
}

func TestARowThatCommitsLateIsSealed(t *testing.T) {
	f := newFixture(t)
	slow, err := f.DB.Begin(t.Context())
	f.must(err)
	f.must(f.append(t.Context(), slow))
	first := f.write(2).seal()
	f.must(slow.Commit(t.Context()))
	second := f.seal()
	f.expect(`SELECT array_agg(audit_id ORDER BY leaf) FROM audit_leaves`, "[2 3 1]")
	f.finds([]Kept{first, second})
}

func TestWritersWaitNeitherForEachOtherNorForTheSealer(t *testing.T) {
	f := newFixture(t)
	f.write(1).seal()
	f.write(1)
	f.must(locked(t.Context(), f.DB, func(sealing pgx.Tx) error {
		h, err := readHead(t.Context(), sealing, f.Keys.Public(), false)
		f.must(err)
		_, _, err = addLeaves(t.Context(), sealing, h.tree, 0)
		f.must(err)
		_, err = f.advance(t.Context(), sealing, f.Keys.ring.Load(), h)
		f.must(err)
		return pgx.BeginFunc(t.Context(), f.DB, func(first pgx.Tx) error {
			return pgx.BeginFunc(t.Context(), f.DB, func(second pgx.Tx) error {
				for _, writer := range []pgx.Tx{first, second} {
					_, err := writer.Exec(t.Context(), `SET LOCAL lock_timeout = 1`)
					f.must(errors.Join(err, f.append(t.Context(), writer)))
				}
				return nil
			})
		})
	}))
	f.finds([]Kept{f.seal()})
	f.expect(`SELECT count(*) FROM audit_leaves`, "4")
}

func TestSealersAtOnceSignOneHistory(t *testing.T) {
	f := newFixture(t)
	sharingTheFolder := f.another(f.Keys)
	sharingTheFolder.DataDir = f.DataDir
	const each = 15
	processes := []*fixture{f, f, f.another(f.Keys), sharingTheFolder}
	kept := make([]Kept, each*len(processes))
	var group errgroup.Group
	for p, process := range processes {
		group.Go(func() error {
			for i := range each {
				var committed int64
				err := errors.Join(f.append(t.Context(), f.DB), f.DB.QueryRow(t.Context(), `SELECT count(*) FROM audit_log`).Scan(&committed))
				checkpoint, sealErr := process.Seal(t.Context())
				if err := errors.Join(err, sealErr); err != nil {
					return err
				}
				if checkpoint.Size < committed {
					t.Errorf("a checkpoint covers %d of the %d rows committed before it", checkpoint.Size, committed)
				}
				kept[p*each+i].Checkpoint = checkpoint
			}
			return nil
		})
	}
	f.must(group.Wait())
	if report := f.finds(kept); report.Sealed != int64(len(kept)) {
		t.Errorf("%d rows are sealed", report.Sealed)
	}
}

func TestABacklogIsSealedInOneCallAndIdlingWritesNothing(t *testing.T) {
	f := newFixture(t)
	empty := f.seal()
	full := f.fill(batchRows + 1).seal()
	if empty.Size != 0 || full.Size != batchRows+1 {
		t.Errorf("the sizes are %d and %d", empty.Size, full.Size)
	}
	version := f.value(headVersion)
	before, err := os.Stat(KeptPath(f.DataDir))
	f.must(err)
	if !bytes.Equal(f.seal().Note, full.Note) || !bytes.Equal(f.another(f.Keys).seal().Note, full.Note) {
		t.Error("the checkpoint changed")
	}
	if after, err := os.Stat(KeptPath(f.DataDir)); err != nil || !os.SameFile(before, after) {
		t.Errorf("the kept checkpoint was written again: %v", err)
	}
	f.expect(headVersion, version)

	f.tamper(`INSERT INTO audit_unsealed VALUES (1), (999999)`)
	f.finds([]Kept{empty, full, f.seal()})
	f.expect(`SELECT count(*) FROM audit_unsealed`, "0")
}

func TestRowsFromBeforeTheLedgerAreSealed(t *testing.T) {
	f := newFixture(t)
	f.tamper(`DROP TABLE audit_unsealed, audit_leaves, audit_head, audit_checkpoints CASCADE; DROP FUNCTION await_seal CASCADE;
		CREATE FUNCTION refuse_rewrite() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN END'`)
	migration, err := os.ReadFile("../../migrations/00005_ledger.sql")
	f.must(err)
	f.write(3).tamper(string(migration) + `GRANT ALL ON ALL TABLES IN SCHEMA public TO PUBLIC`)
	if report := f.finds([]Kept{f.write(1).seal()}); report.Sealed != 4 {
		t.Errorf("%d rows are sealed", report.Sealed)
	}
}

func TestTheServiceCannotUnseal(t *testing.T) {
	owner, service := schematest.NewWithOwner(t)
	for _, statement := range []string{
		`UPDATE audit_leaves SET hashes = ''`, `DELETE FROM audit_leaves`, `UPDATE audit_checkpoints SET note = ''`, `DELETE FROM audit_checkpoints`,
	} {
		_, err := service.Exec(t.Context(), statement)
		if failure, ok := errors.AsType[*pgconn.PgError](err); !ok || failure.Code != "42501" {
			t.Errorf("%s: %v", statement, err)
		}
		_, err = owner.Exec(t.Context(), statement)
		failsWith(t, err, "append-only")
	}
}

func TestARestoreStopsSealingUntilItIsAccepted(t *testing.T) {
	f := newFixture(t)
	backedUp := f.write(3).seal()
	restore := f.backUp()
	lost := f.write(3).seal()
	_, err := f.Accept(t.Context(), "maintainer", "no reason")
	failsWith(t, err, "nothing to accept")
	restore()
	f.finds([]Kept{backedUp, lost}, "cut: from row 4 on")

	ctx, stop := context.WithCancel(t.Context())
	f.Run(ctx, slog.New(slog.DiscardHandler), func(_ context.Context, text string) error {
		failsWith(t, errors.New(text), "has 3 sealed rows")
		stop()
		return nil
	})
	f.write(1).refusesToSeal()

	command := Sealer{DB: f.DB, Keys: f.Keys, Audit: f.Audit, DataDir: f.DataDir}
	_, err = command.Accept(t.Context(), "maintainer", "restored the nightly backup")
	f.must(err)
	report := f.finds([]Kept{backedUp, f.write(2).seal()})
	if len(report.Notes) != 1 || !strings.Contains(report.Notes[0], "row 8: maintainer accepted") {
		t.Errorf("the notes are %q", report.Notes)
	}
	f.finds([]Kept{backedUp, lost}, "forked: rows 4 to 9")
	f.expect(`SELECT detail ->> 'abandons' FROM audit_log WHERE action = 'audit.accept'`, string(lost.Note))
	if aside, _ := filepath.Glob(KeptPath(f.DataDir) + ".abandoned-*"); len(aside) != 1 {
		t.Errorf("set aside: %q", aside)
	}
}

func TestDamageIsNotSignedOverNorAccepted(t *testing.T) {
	f := newFixture(t)
	f.write(6).seal()
	restore := f.backUp()
	for _, damage := range []string{
		`DELETE FROM audit_head`, `UPDATE audit_head SET note = 'x'`, `DELETE FROM audit_leaves WHERE leaf = 3`, `UPDATE audit_leaves SET hashes = NULL`,
		`UPDATE audit_leaves SET hashes = sha256('') || sha256('') WHERE leaf = 5`, `INSERT INTO audit_leaves VALUES (6, 99)`,
	} {
		f.tamper(damage)
		// With no checkpoint in its folder, so that the database's own must catch it.
		f.another(f.Keys).refusesToSeal()
		_, err := f.Accept(t.Context(), "maintainer", "a restore")
		failsWith(t, err, "no restore explains")
		restore()
	}
	f.tamper(`TRUNCATE audit_log, audit_content, audit_leaves, audit_head`)
	f.refusesToSeal()
}

func TestALostKeyCanBeAccepted(t *testing.T) {
	old := newFixture(t)
	old.fill(checkpointEvery).seal()
	f := old.another(old.newKeys(NewKey()))
	_, err := f.Seal(t.Context())
	failsWith(t, err, "the same DRAFTPROOF_SIGNING_KEY")
	_, err = f.Accept(t.Context(), "maintainer", "the disk failed")
	f.must(err)
	f.finds([]Kept{f.write(1).seal()})
}

func TestARotationReachesARunningSealerAndTheRecord(t *testing.T) {
	f := newFixture(t)
	before, oldKeys, oldSecret := f.write(2).seal(), f.Keys.Public(), f.Keys.Secrets()[0]
	oldID, signature := f.Keys.Sign([]byte("a receipt"))
	command, err := ReadKeys(f.DataDir, "")
	f.must(err)
	f.must(command.Rotate())

	after := f.seal()
	_, err = oldKeys.OpenCheckpoint(after.Note)
	if !errors.Is(err, ErrUnknownKey) || after.Size != 3 {
		t.Errorf("the checkpoint after the rotation covers %d rows, and the old key gives %v", after.Size, err)
	}
	f.expect(`SELECT concat_ws(' ', action, detail ->> 'from', detail ->> 'to') FROM audit_log WHERE id = 3`, "key.rotate "+oldID+" "+after.keyID)
	_, err = f.Keys.Public().OpenCheckpoint(before.Note)
	f.must(err)
	if !f.Keys.Public().Verify(oldID, []byte("a receipt"), signature) {
		t.Error("an old signature no longer verifies")
	}
	if stored, err := os.ReadFile(keysPath(f.DataDir)); err != nil || strings.Contains(string(stored), oldSecret) {
		t.Errorf("the old private key is still stored: %v", err)
	}
	f.finds([]Kept{before, after})
}

func TestServicesHalfwayThroughARotationComeToRest(t *testing.T) {
	f := newFixture(t)
	first, second := NewKey(), NewKey()
	behind, ahead := f.another(f.newKeys(first, second)), f.another(f.newKeys(second, first))
	for range 3 {
		behind.seal()
		ahead.seal()
	}
	f.expect(`SELECT count(*) FROM audit_log`, "1")
	ahead.finds([]Kept{behind.write(1).seal()})
}
