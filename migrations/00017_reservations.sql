-- +goose Up
-- The model calls that have no bill: they are in flight, or a crash cut them off.
-- spending includes them, since they count against the budgets.
CREATE TABLE reservations (
    id     bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    run_id bigint NOT NULL REFERENCES runs,
    epoch  bigint NOT NULL, -- of the worker that made the call
    day    date NOT NULL,
    tokens bigint NOT NULL,
    cost   bigint NOT NULL
);

CREATE INDEX reservations_by_run ON reservations (run_id, day);

-- The part for which the provider reported no usage, or not all of it.
ALTER TABLE spending ADD estimated_tokens bigint NOT NULL DEFAULT 0, ADD estimated_cost bigint NOT NULL DEFAULT 0;

-- Stored figures stay as they were. What they hold beyond the run's own count was a reservation or an estimate, and is marked as estimated.
-- Its day is not known, so the latest days take it.
UPDATE spending SET estimated_tokens = excess.tokens, estimated_cost = excess.cost
FROM (
    SELECT s.run_id, s.day,
        least(s.tokens, greatest(sum(s.tokens) OVER so_far - counted.tokens, 0)) AS tokens,
        least(s.cost, greatest(sum(s.cost) OVER so_far - counted.cost, 0)) AS cost
    FROM spending AS s JOIN runs AS r ON r.id = s.run_id, LATERAL (
        SELECT coalesce((spent ->> 'cost')::bigint, 0) AS cost,
            (SELECT coalesce(sum(value::bigint), 0) FROM jsonb_each_text(spent -> 'usage')) AS tokens
        FROM (SELECT convert_from(r.spent, 'UTF8')::jsonb AS spent) AS stored) AS counted
    WINDOW so_far AS (PARTITION BY s.run_id ORDER BY s.day)
) AS excess
WHERE spending.run_id = excess.run_id AND spending.day = excess.day AND excess.tokens > 0;

-- The one source of every cost that people are shown.
CREATE VIEW costs AS
SELECT s.run_id, s.day, s.repository_id,
    s.tokens - coalesce(held.tokens, 0) AS tokens, s.cost - coalesce(held.cost, 0) AS cost,
    s.estimated_tokens, s.estimated_cost,
    coalesce(held.tokens, 0) AS reserved_tokens, coalesce(held.cost, 0) AS reserved_cost
FROM spending AS s LEFT JOIN (
    SELECT run_id, day, sum(tokens)::bigint AS tokens, sum(cost)::bigint AS cost FROM reservations GROUP BY 1, 2
) AS held ON held.run_id = s.run_id AND held.day = s.day;

CREATE OR REPLACE VIEW run_summaries AS
SELECT r.id, r.kind, r.state, r.verdict, r.reason, r.repository_id, r.repository, r.issue, r.pull_number, r.pull_url, r.requester, r.awaits,
    spent.tokens, spent.cost_microdollars, r.created_at, r.ended_at,
    spent.estimated_tokens, spent.estimated_microdollars, spent.reserved_tokens, spent.reserved_microdollars
FROM runs AS r CROSS JOIN LATERAL (
    SELECT coalesce(sum(c.tokens), 0)::bigint AS tokens, coalesce(sum(c.cost), 0)::bigint AS cost_microdollars,
        coalesce(sum(c.estimated_tokens), 0)::bigint AS estimated_tokens, coalesce(sum(c.estimated_cost), 0)::bigint AS estimated_microdollars,
        coalesce(sum(c.reserved_tokens), 0)::bigint AS reserved_tokens, coalesce(sum(c.reserved_cost), 0)::bigint AS reserved_microdollars
    FROM costs AS c WHERE c.run_id = r.id) AS spent;

CREATE OR REPLACE VIEW daily_spending AS
SELECT c.day, c.repository_id, r.repository, c.run_id, r.requester, c.tokens, c.cost AS cost_microdollars,
    c.estimated_tokens, c.estimated_cost AS estimated_microdollars, c.reserved_tokens, c.reserved_cost AS reserved_microdollars
FROM costs AS c JOIN runs AS r ON r.id = c.run_id;
