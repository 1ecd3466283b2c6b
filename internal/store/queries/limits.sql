-- name: GetRateLimit :one
-- The time left is negative once the hold is over.
SELECT greatest(held_until - now(), '-1 day')::interval AS time_left, held_for FROM rate_limits WHERE installation_id = $1;

-- name: HoldInstallation :exec
INSERT INTO rate_limits (installation_id, held_until, held_for) VALUES (@installation_id, now() + @time_left::interval, @held_for::interval)
ON CONFLICT (installation_id) DO UPDATE SET held_until = excluded.held_until, held_for = excluded.held_for
WHERE rate_limits.held_until < excluded.held_until;

-- name: BookWrite :one
-- Returns how far the installation's writes now run ahead of an even pace, or no row if that would be more than most.
INSERT INTO rate_limits (installation_id, writes_until) VALUES (@installation_id, now() + @gap::interval)
ON CONFLICT (installation_id) DO UPDATE SET writes_until = greatest(rate_limits.writes_until, now()) + @gap::interval
WHERE rate_limits.writes_until + @gap::interval <= now() + @most::interval
RETURNING (writes_until - now())::interval AS ahead;
