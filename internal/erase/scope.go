package erase

import (
	"encoding/json"
	"slices"

	"github.com/draftproof/draftproof/internal/store"
)

func (f *finder) rows() {
	var missing []int64
	add(f, &missing, `SELECT unnest($1::bigint[]) EXCEPT SELECT id FROM audit_log WHERE id = ANY ($1)`, f.selector.Rows)
	f.require(len(missing) == 0, "the record has no row %v: `draftproof audit` lists their ids", missing)
	add(f, &f.Rows, rowsWithContent+`a.id = ANY ($1)`, f.selector.Rows)
}

// run takes in the issue's later runs too, up to a fresh start: each begins with a copy of the one before.
func (f *finder) run() {
	var runs []int64
	add(f, &runs, `
		SELECT later.id FROM runs AS asked JOIN runs AS later USING (repository_id, issue)
		WHERE asked.id = $1 AND (later.id = asked.id OR later.id > asked.id AND NOT EXISTS (
			SELECT FROM runs AS fresh
			WHERE (fresh.repository_id, fresh.issue) = (asked.repository_id, asked.issue) AND fresh.id > asked.id AND fresh.id <= later.id
			  AND fresh.kind = 'label' AND NOT fresh.follow_up AND fresh.task IS NOT NULL AND fresh.state <> 'halted'
		) OR later.id > asked.id AND later.follow_up AND later.pull_number = asked.pull_number)`, f.selector.Run)
	f.require(len(runs) > 0, "there is no run %d: `draftproof runs` lists them", f.selector.Run)
	add(f, &f.Runs, `SELECT id FROM runs WHERE id = ANY ($1) AND erased_at IS NULL`, runs)
	add(f, &f.Rows, rowsWithContent+`run_id = ANY ($1)`, runs)
	add(f, &f.Pulls, `SELECT proof_run FROM branches WHERE proof_run = ANY ($1) AND body IS NOT NULL`, runs)
	add(f, &f.Deliveries, `
		SELECT guid FROM deliveries WHERE erased_at IS NULL
		AND guid IN (SELECT delivery FROM runs WHERE id = ANY ($1) UNION SELECT delivery FROM requests WHERE run_id = ANY ($1))`, runs)
}

// repository goes by id, so that it covers the time under an earlier name too.
func (f *finder) repository() {
	var ids []int64
	add(f, &ids, `SELECT DISTINCT repository_id FROM audit_log WHERE lower(repository) = lower($1) AND repository_id IS NOT NULL`, f.selector.Repository)
	if f.require(len(ids) > 0, "the record has no repository %q: write it as OWNER/NAME", f.selector.Repository); f.err != nil {
		return
	}
	f.repositoryID = slices.Max(ids)
	if f.selector.Issue != 0 {
		for _, id := range ids {
			f.issue(id)
		}
		return
	}
	add(f, &f.Runs, `SELECT id FROM runs WHERE repository_id = ANY ($1) AND erased_at IS NULL`, ids)
	add(f, &f.Rows, rowsWithContent+`repository_id = ANY ($1)`, ids)
	add(f, &f.Pulls, `SELECT proof_run FROM branches WHERE repository_id = ANY ($1) AND body IS NOT NULL`, ids)
	f.askingDeliveries(`repository_id = ANY ($1)`, ids)
	add(f, &f.Jobs, jobsWithText+`(args #>> '{repository,id}')::bigint = ANY ($1)`, ids)
}

// issue covers its pull requests too.
func (f *finder) issue(repositoryID int64) {
	numbers := []int64{int64(f.selector.Issue)}
	add(f, &numbers, `SELECT issue::bigint FROM branches WHERE repository_id = $1 AND pull_number = $2::bigint`, repositoryID, f.selector.Issue)
	const ofIssue = `repository_id = $1 AND issue = ANY ($2::bigint[])`
	var branches []string
	add(f, &branches, `SELECT name FROM branches WHERE `+ofIssue, repositoryID, numbers)
	add(f, &f.Runs, `SELECT id FROM runs WHERE erased_at IS NULL AND `+ofIssue, repositoryID, numbers)
	add(f, &f.Rows, rowsWithContent+ofIssue, repositoryID, numbers)
	add(f, &f.Pulls, `SELECT proof_run FROM branches WHERE body IS NOT NULL AND `+ofIssue, repositoryID, numbers)
	f.askingDeliveries(ofIssue, repositoryID, numbers)
	add(f, &numbers, `SELECT pull_number::bigint FROM branches WHERE pull_number <> 0 AND `+ofIssue, repositoryID, numbers)

	// The row of an event on a pull request names no issue.
	var guid string
	var stored []byte
	f.each(`SELECT guid, event FROM audit_log JOIN deliveries ON guid = detail ->> 'delivery'
		WHERE repository_id = $1 AND issue IS NULL AND action = 'delivery.received' AND erased_at IS NULL`, []any{repositoryID}, []any{&guid, &stored}, func() {
		var event store.Event
		if json.Unmarshal(stored, &event) == nil && (slices.Contains(numbers, int64(event.PullNumber())) || slices.Contains(branches, event.WorkflowRun.HeadBranch)) {
			f.Deliveries = append(f.Deliveries, guid)
		}
	})
}

// askingDeliveries adds those that runs and requests name. A press of Retry is one, and has no delivery.received row.
func (f *finder) askingDeliveries(where string, args ...any) {
	add(f, &f.Deliveries, `
		SELECT guid FROM deliveries WHERE erased_at IS NULL
		AND guid IN (SELECT delivery FROM runs WHERE `+where+` UNION SELECT delivery FROM requests WHERE `+where+`)`, args...)
}
