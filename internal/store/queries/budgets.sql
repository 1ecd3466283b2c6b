-- name: Spend :one
INSERT INTO spending (run_id, day, installation_id, repository_id, tokens, cost)
SELECT id, (now() AT TIME ZONE 'UTC')::date, installation_id, repository_id, @tokens, @cost FROM runs WHERE id = @run_id
ON CONFLICT (run_id, day) DO UPDATE SET tokens = spending.tokens + excluded.tokens, cost = spending.cost + excluded.cost
RETURNING day;

-- name: InsertReservation :one
INSERT INTO reservations (run_id, epoch, day, tokens, cost) VALUES ($1, $2, $3, $4, $5)
RETURNING id;

-- name: SettleReservation :exec
-- Puts the bill in the reservation's place. A repeat finds no reservation, and changes nothing.
WITH settled AS (DELETE FROM reservations WHERE reservations.id = @id RETURNING run_id, day, tokens, cost)
UPDATE spending AS s SET tokens = s.tokens - settled.tokens + @tokens::bigint, cost = s.cost - settled.cost + @cost::bigint,
    estimated_tokens = s.estimated_tokens + CASE WHEN @estimated::boolean THEN @tokens::bigint ELSE 0 END,
    estimated_cost = s.estimated_cost + CASE WHEN @estimated::boolean THEN @cost::bigint ELSE 0 END
FROM settled WHERE s.run_id = settled.run_id AND s.day = settled.day;

-- name: CostOfRun :one
-- settling says that a stop has cut a model call short, and the worker, whose lease has not lapsed, is about to book it.
SELECT s.tokens, s.cost_microdollars, s.estimated_tokens, s.reserved_tokens, s.reserved_microdollars, EXISTS (
    SELECT FROM reservations JOIN runs ON runs.id = reservations.run_id
    WHERE runs.id = s.id AND runs.state = 'stopped' AND reservations.epoch = runs.epoch - 1 AND runs.lease_until > now()) AS settling
FROM run_summaries AS s WHERE s.id = $1;

-- name: SpentToday :one
-- By one repository, or with a repository id of 0 by all of the installation's.
SELECT count(*)::integer AS runs, coalesce(sum(tokens), 0)::bigint AS tokens, coalesce(sum(cost), 0)::bigint AS cost
FROM spending
WHERE day = (now() AT TIME ZONE 'UTC')::date AND installation_id = @installation_id AND @repository_id::bigint IN (0, repository_id);

-- name: OpenPulls :one
-- Runs on their way to a pull request count as one.
SELECT ((SELECT count(*) FROM branches AS b
        WHERE b.installation_id = @installation_id AND @repository_id::bigint IN (0, b.repository_id) AND b.state = 'open' AND NOT b.tidied)
    + (SELECT count(*) FROM runs AS r
        WHERE r.installation_id = @installation_id AND @repository_id::bigint IN (0, r.repository_id)
          AND r.ended_at IS NULL AND r.state <> 'queued' AND r.pull_number = 0))::integer;

-- name: Repairs :one
SELECT count(*)::integer FROM runs WHERE repository_id = $1 AND issue = $2 AND pull_number = $3 AND kind = 'repair' AND task IS NOT NULL;
