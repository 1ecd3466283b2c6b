-- name: Spend :one
INSERT INTO spending (run_id, day, installation_id, repository_id, tokens, cost)
SELECT id, (now() AT TIME ZONE 'UTC')::date, installation_id, repository_id, @tokens, @cost FROM runs WHERE id = @run_id
ON CONFLICT (run_id, day) DO UPDATE SET tokens = spending.tokens + excluded.tokens, cost = spending.cost + excluded.cost
RETURNING day, tokens, cost;

-- name: CorrectSpending :exec
-- It applies only to the sums that Spend returned, and so may be repeated.
UPDATE spending SET tokens = tokens + @tokens, cost = cost + @cost WHERE run_id = @run_id AND day = @day AND (tokens, cost) = (@booked_tokens::bigint, @booked_cost::bigint);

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
