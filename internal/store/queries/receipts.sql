-- name: SaveReceipt :one
UPDATE runs SET receipt = $2 WHERE id = $1
RETURNING *;

-- name: ProofRow :one
-- The audit row of a tree's latest proof. An earlier run may have made it.
SELECT a.id FROM runs AS r JOIN audit_log AS a ON a.run_id = r.id
WHERE r.repository_id = @repository_id AND r.issue = @issue AND a.action = 'proof.verdict'
  AND a.detail ->> 'tree' = @tree::text AND a.detail ->> 'verdict' = @verdict::text
ORDER BY a.id DESC LIMIT 1;

-- name: ModelsOfWork :many
-- Those asked in this run, in the runs that pushed to its branch, and in all that these went on from.
WITH RECURSIVE worked AS (
    SELECT r.id FROM runs AS r
    WHERE r.repository_id = @repository_id AND r.branch = @branch AND (r.id = @run_id OR r.branch_url <> '')
    UNION
    SELECT (a.detail ->> 'continues')::bigint FROM worked JOIN audit_log AS a ON a.run_id = worked.id WHERE a.action = 'run.admitted'
)
SELECT DISTINCT (began.detail ->> 'model')::text AS model
FROM worked JOIN audit_log AS began ON began.run_id = worked.id
WHERE began.action IN ('run.admitted', 'run.resumed') AND began.detail ->> 'model' <> ''
  AND EXISTS (SELECT FROM audit_log AS asked WHERE asked.run_id = began.run_id AND asked.id > began.id AND asked.action = 'model.request')
ORDER BY model;
