-- name: RepositoriesOfInstallation :many
-- Hops along the index from one repository to the next, where DISTINCT would read every run.
WITH RECURSIVE found (id) AS (
    SELECT 0::bigint
    UNION ALL
    SELECT (SELECT min(repository_id) FROM runs WHERE installation_id = $1 AND repository_id > found.id) FROM found WHERE found.id IS NOT NULL
)
SELECT found.id::bigint FROM found WHERE found.id > 0;

-- name: LiveRunsOfRepository :many
SELECT issue, installation_id FROM runs WHERE repository_id = $1 AND ended_at IS NULL;

-- name: RunsCutOff :many
-- Those whose comment may have missed its last edit while GitHub was shut to us. They pass to the installation that can make it.
UPDATE runs SET installation_id = $2 WHERE repository_id = $1 AND comment_id <> 0 AND ended_at IS NOT NULL AND NOT told_ending
RETURNING id;

-- name: MoveRepository :exec
UPDATE branches SET installation_id = $2, repository = $3, tidied = tidied AND state <> 'open'
WHERE repository_id = $1 AND ((installation_id, repository) <> ($2, $3) OR tidied AND state = 'open');

-- name: AbandonBranches :exec
UPDATE branches SET tidied = true WHERE repository_id = $1 AND installation_id = $2 AND NOT tidied;
