-- name: RepositoryNamed :one
SELECT repository_id, repository FROM runs WHERE lower(repository) = lower(@name) ORDER BY id DESC LIMIT 1;

-- name: ListPauses :many
SELECT * FROM pauses ORDER BY repository;

-- name: IsPaused :one
SELECT EXISTS (SELECT FROM pauses WHERE repository_id IN (0, @repository_id::bigint));

-- name: SavePause :exec
INSERT INTO pauses (repository_id, repository, paused_by, reason) VALUES ($1, $2, $3, $4)
ON CONFLICT (repository_id) DO UPDATE SET paused_by = excluded.paused_by, reason = excluded.reason;

-- name: DeletePause :exec
DELETE FROM pauses WHERE repository_id = $1;

-- name: TakeRunsFromWorkers :exec
-- The new epoch fences their next step. The try is handed back.
UPDATE runs SET epoch = epoch + 1, working = false, lease_until = now(), tries = tries - 1
WHERE ended_at IS NULL AND working AND @repository_id::bigint IN (0, repository_id);

-- name: DelayRuns :exec
-- A pause is no part of an outage.
UPDATE runs SET lease_until = greatest(lease_until, now() + @wait::interval), waiting_since = NULL
WHERE ended_at IS NULL AND NOT working AND @repository_id::bigint IN (0, repository_id);
