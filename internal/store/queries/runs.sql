-- name: InsertRun :one
-- No row comes back when the issue already has a live run.
INSERT INTO runs (installation_id, repository_id, repository, issue, requester, delivery, asked_at, kind, pull_number, follow_up, asked_on_pull, state, lease_until, trace_parent)
SELECT installation_id, repository_id, repository, issue, requester, delivery, asked_at, kind, pull_number, pull_number <> 0, pull_number <> 0, 'queued', now(), trace_parent
FROM requests WHERE requests.id = $1
ON CONFLICT DO NOTHING
RETURNING *;

-- name: InsertRefusedRun :one
-- Born ended, so that it never stands in the way of a maintainer's run.
INSERT INTO runs (installation_id, repository_id, repository, issue, requester, delivery, kind, pull_number, follow_up, asked_on_pull, state, reason, outcome, lease_until, ended_at)
VALUES (@installation_id, @repository_id, @repository, @issue, @requester, @delivery, @kind, @pull_number::integer, @pull_number::integer <> 0, @pull_number::integer <> 0,
    'refused', @reason, @outcome, now(), now())
ON CONFLICT DO NOTHING
RETURNING *;

-- name: LiveRun :one
SELECT * FROM runs WHERE repository_id = $1 AND issue = $2 AND ended_at IS NULL;

-- name: LockLiveRun :one
-- Waits for a write of the run's worker, and holds off the next until the transaction ends.
SELECT * FROM runs WHERE repository_id = $1 AND issue = $2 AND ended_at IS NULL FOR NO KEY UPDATE;

-- name: StopRun :one
-- The new epoch takes the run from its worker. One that has begun to push is left to finish.
UPDATE runs SET state = 'stopped', epoch = epoch + 1, reason = $2, outcome = $3, ended_at = now()
WHERE id = $1 AND ended_at IS NULL AND head_commit = ''
RETURNING *;

-- name: RefusedBefore :one
SELECT EXISTS (SELECT FROM runs WHERE repository_id = $1 AND issue = $2 AND requester = $3 AND state = 'refused' AND epoch = 0);

-- name: GetRun :one
SELECT * FROM runs WHERE id = $1;

-- name: LastRun :one
SELECT * FROM runs WHERE repository_id = $1 AND issue = $2 AND epoch > 0 ORDER BY id DESC LIMIT 1;

-- name: LastWork :one
-- The run that the next one goes on from. A halted one would only halt again.
SELECT * FROM runs
WHERE repository_id = @repository_id AND issue = @issue AND @pull_number::integer IN (0, pull_number)
  AND task IS NOT NULL AND kind NOT IN ('update', 'prove') AND state <> 'halted'
ORDER BY id DESC LIMIT 1;

-- name: HaltedAtOnce :one
-- Whether a later run was halted before any step of its own, and so for the edits that it inherited.
SELECT EXISTS (SELECT FROM runs WHERE repository_id = $1 AND issue = $2 AND id > $3 AND state = 'halted' AND spent IS NULL);

-- name: AwaitsAnswer :one
-- Whether the last word on an issue or a pull request is a question of ours, which nobody has called off.
SELECT EXISTS (
    SELECT FROM runs AS asked
    WHERE asked.repository_id = @repository_id AND asked.awaits = 'answer'
      AND @number::integer = CASE WHEN asked.asked_on_pull THEN asked.pull_number ELSE asked.issue END
      AND NOT EXISTS (
          SELECT FROM stops WHERE stops.repository_id = asked.repository_id AND stops.issue = asked.issue AND stops.asked_before > asked.asked_at)
      AND NOT EXISTS (
          SELECT FROM runs AS later
          WHERE later.repository_id = asked.repository_id AND later.issue = asked.issue AND later.id > asked.id
            AND later.task IS NOT NULL AND later.kind NOT IN ('update', 'prove')));

-- name: IsOpeningPull :one
SELECT EXISTS (SELECT FROM runs WHERE repository_id = $1 AND state = 'publishing' AND ended_at IS NULL AND pull_number = 0 AND head_commit <> '');

-- name: JoinPull :one
UPDATE runs SET follow_up = true, pull_number = $2, pull_url = $3 WHERE id = $1
RETURNING *;

-- name: AdmitRun :one
UPDATE runs SET state = @state, base_branch = @base_branch, base_commit = @base_commit, start_commit = @start_commit, parent_commit = @parent_commit,
    branch = @branch, task = @task, edits = @edits, outcome = @outcome, inherited = @inherited, last_request = @last_request,
    plan_approved = @plan_approved, approved_tree = @approved_tree, dependencies = @dependencies, purged_base = @purged_base, rebases = @rebases
WHERE id = @id
RETURNING *;

-- name: RequeueRun :one
UPDATE runs SET state = 'queued', code_commit = '', head_commit = '', branch_url = '', ci = '', receipt = NULL WHERE id = $1
RETURNING *;

-- name: CountMessages :one
SELECT count(*)::integer FROM run_messages WHERE run_id = $1;

-- name: CopyMessages :exec
INSERT INTO run_messages (run_id, position, message)
SELECT @to_run, position, message FROM run_messages AS earlier WHERE earlier.run_id = @from_run;

-- name: SaveProgress :exec
-- Tries count only while the run gets no further.
UPDATE runs SET spent = @spent, edits = coalesce(sqlc.narg(edits), edits), tries = CASE WHEN @answered::boolean THEN 1 ELSE tries END WHERE id = @id;

-- name: SaveDependencies :exec
UPDATE runs SET dependencies = $2 WHERE id = $1;

-- name: AppendMessage :execrows
INSERT INTO run_messages (run_id, position, message) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING;

-- name: Messages :many
SELECT message FROM run_messages WHERE run_id = $1 ORDER BY position;

-- name: StartPublishing :one
UPDATE runs SET state = 'publishing', tries = 1, waits_for = '', waiting_since = NULL, verdict = $2, outcome = $3 WHERE id = $1
RETURNING *;

-- name: SavePush :one
UPDATE runs SET branch = $2, code_commit = $3, head_commit = $4, ci = $5 WHERE id = $1
RETURNING *;

-- name: SaveBranchURL :one
UPDATE runs SET branch_url = $2 WHERE id = $1
RETURNING *;

-- name: SavePull :one
UPDATE runs SET pull_number = $2, pull_url = $3 WHERE id = $1
RETURNING *;

-- name: EndRun :one
UPDATE runs SET state = $2, verdict = $3, reason = $4, outcome = $5, awaits = $6, ended_at = now() WHERE id = $1
RETURNING *;

-- name: ReleaseRun :many
UPDATE runs SET ci = 'released' WHERE repository_id = $1 AND branch = $2 AND code_commit = $3 AND ci = 'held'
RETURNING id;

-- name: SaveStatusComment :exec
UPDATE runs SET comment_id = $2, comment_digest = $3, told_ending = $4 WHERE id = $1;

-- name: AskedRuns :many
SELECT comment_id, outcome FROM runs WHERE repository_id = $1 AND issue = $2 AND awaits = 'answer';

-- name: HasRecentRun :one
SELECT EXISTS (SELECT FROM runs WHERE repository_id = $1 AND claimed_at > now() - interval '7 days');
