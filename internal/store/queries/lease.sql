-- name: Lock :exec
-- Holds a named lock until the transaction ends.
SELECT pg_advisory_xact_lock(hashtextextended(@name::text, 0));

-- name: WaitingRuns :many
-- Each repository's oldest run without a worker, in fair order: fewest at work, then longest since its last turn.
-- One whose worker has died has had its turn already, and goes first.
WITH busy AS (
    SELECT repository_id, installation_id FROM runs WHERE ended_at IS NULL AND working AND lease_until > now()
), waiting AS (
    SELECT DISTINCT ON (repository_id) id, repository_id, installation_id, repository, working
    FROM runs WHERE ended_at IS NULL AND lease_until <= now()
        AND NOT EXISTS (SELECT FROM pauses WHERE pauses.repository_id IN (0, runs.repository_id))
    ORDER BY repository_id, working DESC, id
)
SELECT id, repository,
    (SELECT count(*) FROM busy WHERE busy.repository_id = waiting.repository_id)::integer AS busy_in_repository,
    (SELECT count(*) FROM busy WHERE busy.installation_id = waiting.installation_id)::integer AS busy_in_installation
FROM waiting
ORDER BY working DESC, busy_in_repository, (SELECT max(claimed_at) FROM runs WHERE runs.repository_id = waiting.repository_id) NULLS FIRST, id;

-- name: ClaimRun :one
UPDATE runs SET epoch = epoch + 1, tries = tries + 1, working = true, claimed_at = clock_timestamp(), lease_until = clock_timestamp() + @lease::interval
WHERE id = @id AND ended_at IS NULL AND lease_until <= now()
RETURNING *;

-- name: RenewLease :one
-- Says whether the lease is still held. It writes only once a fifth of the lease has passed.
WITH renewed AS (
    UPDATE runs SET lease_until = now() + @lease::interval
    WHERE runs.id = @id AND runs.epoch = @epoch AND runs.lease_until < now() + 0.8 * sqlc.arg(lease)::interval
)
SELECT EXISTS (SELECT FROM runs WHERE runs.id = @id AND runs.epoch = @epoch);

-- name: HoldLease :one
-- Locks the run until the transaction ends; no row means that the lease is lost.
SELECT id FROM runs WHERE id = @id AND epoch = @epoch AND ended_at IS NULL FOR NO KEY UPDATE;

-- name: ParkRun :exec
-- Gives the lease up. A try that was interrupted, rather than failed, is handed back.
UPDATE runs SET epoch = epoch + 1, working = false, lease_until = now() + @wait::interval, tries = tries - @tries_back::integer
WHERE id = @id AND epoch = @epoch;

-- name: StartWaiting :exec
UPDATE runs SET waits_for = $2, waiting_since = coalesce(waiting_since, now()) WHERE id = $1;

-- name: StopWaiting :exec
UPDATE runs SET waits_for = '', waiting_since = NULL WHERE id = $1;
