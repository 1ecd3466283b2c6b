-- name: TriesAt :many
-- Each row that a run has recorded of one action, oldest first, and whether it says that nothing came of the try.
SELECT outcome, detail, (outcome = 'failed' AND NOT detail ? 'unclear')::boolean AS came_to_nothing
FROM audit_log WHERE run_id = @run_id::bigint AND action = @action::text ORDER BY id;

-- name: MarkUnresolved :exec
UPDATE runs SET unresolved = $2 WHERE id = $1;

-- name: UnresolvedRun :one
SELECT id FROM runs WHERE repository_id = $1 AND issue = $2 AND unresolved <> '' LIMIT 1;

-- name: ResolveRun :execrows
UPDATE runs SET unresolved = '', reason = $2, outcome = $3 WHERE id = $1 AND unresolved <> '';

-- name: AlertOutcomes :many
SELECT outcome FROM audit_log WHERE action = 'alert.send' AND detail ->> 'alert' = @alert::text;

-- name: WasObeyed :one
-- Whether an earlier try at a delivery has queued its request or made its stop.
SELECT (EXISTS (SELECT FROM requests WHERE delivery = @delivery::text) OR EXISTS (
    SELECT FROM runs JOIN audit_log ON audit_log.run_id = runs.id
    WHERE runs.repository_id = @repository_id AND runs.issue = @issue AND runs.state = 'stopped'
      AND action = 'run.stop' AND audit_log.outcome = 'done' AND detail ->> 'delivery' = @delivery::text))::boolean;
