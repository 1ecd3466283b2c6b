-- name: InsertRequest :execrows
-- A label that is no newer than one we know is a repeat, or was overtaken.
INSERT INTO requests (delivery, installation_id, repository_id, repository, issue, pull_number, kind, requester, asked_at, head, inline_comment, base_branch, trace_parent)
SELECT @delivery, @installation_id, @repository_id, @repository, @issue, @pull_number, @kind, @requester, @asked_at, @head, @inline_comment, @base_branch, @trace_parent
WHERE @kind::text <> 'label' OR NOT EXISTS (
    SELECT FROM requests WHERE repository_id = @repository_id AND issue = @issue AND kind = 'label' AND asked_at >= @asked_at)
ON CONFLICT DO NOTHING;

-- name: DropMootRequests :many
-- These have been dealt with while they waited: the push is proved, the comment is answered,
-- or the commit that failed CI is replaced or was given up on.
DELETE FROM requests AS r USING branches AS b, runs AS proof
WHERE r.repository_id = $1 AND r.issue = $2 AND r.run_id IS NULL
  AND b.repository_id = r.repository_id AND b.pull_number = r.pull_number AND r.pull_number <> 0 AND proof.id = b.proof_run
  AND (r.kind = 'prove' AND proof.start_commit = r.head AND r.received_at < proof.ended_at
    OR r.inline_comment = ANY (b.answered)
    OR r.kind = 'repair' AND (r.received_at < b.pushed_at OR EXISTS (
        SELECT FROM requests AS earlier JOIN runs ON runs.id = earlier.run_id
        WHERE earlier.repository_id = r.repository_id AND earlier.issue = r.issue
          AND earlier.kind = 'repair' AND earlier.head = r.head AND runs.state = 'over-budget')))
RETURNING r.*;

-- name: WaitingRequests :many
SELECT * FROM requests WHERE repository_id = $1 AND issue = $2 AND run_id IS NULL ORDER BY id;

-- name: TakeRequests :exec
UPDATE requests SET run_id = @run_id::bigint WHERE id = ANY (@ids::bigint[]) AND run_id IS NULL;

-- name: CancelRequests :exec
-- They stay, so that the next run still reads what they said.
UPDATE requests SET run_id = @run_id::bigint
WHERE repository_id = @repository_id AND issue = @issue AND run_id IS NULL AND asked_at < @before;

-- name: Labeller :one
SELECT requester FROM requests WHERE repository_id = @repository_id AND issue = @issue AND kind = 'label' AND run_id <= @run_id::bigint
ORDER BY id DESC LIMIT 1;

-- name: FreshStarts :many
-- The labels and the choices of a base up to a run, latest first. One that found a pull request open started nothing afresh.
SELECT r.base_branch, runs.id AS run_id FROM requests AS r JOIN runs ON runs.id = r.run_id
WHERE r.repository_id = @repository_id AND r.issue = @issue AND runs.id <= @run_id::bigint
  AND (r.kind = 'label' OR r.base_branch <> '') AND NOT runs.follow_up
ORDER BY r.asked_at DESC, r.id DESC;

-- name: UnreadRequests :many
-- The run's own, and all words that no run has been admitted with.
SELECT r.id, r.kind, r.pull_number, r.asked_at, d.event
FROM requests AS r JOIN deliveries AS d ON d.guid = r.delivery
WHERE r.repository_id = @repository_id AND r.issue = @issue AND r.pull_number IN (0, @pull_number::integer)
  AND (r.run_id = @run_id::bigint OR NOT @only_own::boolean AND r.kind = 'steer' AND r.id > (
      SELECT max(last_request) FROM runs WHERE runs.repository_id = @repository_id AND runs.issue = @issue))
ORDER BY r.asked_at, r.id;

-- name: HeadOfRequest :one
SELECT head FROM requests WHERE delivery = $1;

-- name: SaveStop :exec
INSERT INTO stops (repository_id, issue, asked_before, reason) VALUES ($1, $2, $3, $4)
ON CONFLICT (repository_id, issue) DO UPDATE SET asked_before = excluded.asked_before, reason = excluded.reason
WHERE stops.asked_before < excluded.asked_before;

-- name: StopSince :one
SELECT reason FROM stops WHERE repository_id = $1 AND issue = $2 AND asked_before > $3;

-- name: PeopleRefusedToday :one
SELECT count(DISTINCT requester) FROM runs
WHERE repository_id = $1 AND issue = $2 AND state = 'refused' AND epoch = 0 AND created_at > now() - interval '1 day';
