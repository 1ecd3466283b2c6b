-- +goose Up
-- What a guard, a permission or the policy refused. A duplicate request and a stop that came too late are refused by none of them.
CREATE FUNCTION is_blocked(action text, outcome text, detail jsonb) RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT outcome = 'refused' AND action NOT IN ('request.queued', 'run.requested', 'run.stop')
        OR action = 'run.ended' AND detail ->> 'state' = 'over-budget'
$$;

CREATE INDEX audit_log_by_time ON audit_log (at, id);

-- Each of these keeps one repository's rows for one value together and in order of time, so that a page
-- costs the same whichever repositories a person may see. Rows of no repository are under 0.
CREATE INDEX audit_log_by_repository_id ON audit_log (coalesce(repository_id, 0), at, id);
CREATE INDEX audit_log_by_actor ON audit_log (lower(actor), coalesce(repository_id, 0), at, id);
CREATE INDEX audit_log_by_action ON audit_log (action, outcome, coalesce(repository_id, 0), at, id);
CREATE INDEX audit_log_by_issue ON audit_log (issue, coalesce(repository_id, 0), at, id) WHERE issue IS NOT NULL;
CREATE INDEX audit_log_setbacks ON audit_log (outcome, coalesce(repository_id, 0), at, id) WHERE outcome IN ('failed', 'refused');
CREATE INDEX audit_log_blocked ON audit_log (coalesce(repository_id, 0), at, id) WHERE is_blocked(action, outcome, detail);

-- Only to find the ids behind a name. Its keys repeat, so it stays small.
DROP INDEX audit_log_by_repository;
CREATE INDEX audit_log_by_repository ON audit_log (lower(repository), coalesce(repository_id, 0));

-- The model chooses paths, and one too long for an index entry must still get on the record.
CREATE INDEX audit_log_by_path ON audit_log (coalesce(repository_id, 0), path text_pattern_ops) INCLUDE (at, id, repository_id, action, outcome)
    WHERE octet_length(path) BETWEEN 1 AND 1000;
CREATE INDEX audit_log_paths_by_time ON audit_log (at, id) INCLUDE (repository_id, path, action, outcome)
    WHERE octet_length(path) BETWEEN 1 AND 1000;
CREATE INDEX audit_log_long_paths ON audit_log (at, id) WHERE octet_length(path) > 1000;

CREATE INDEX audit_log_by_commit ON audit_log ((detail ->> 'commit') text_pattern_ops) WHERE action = 'commit.create';
CREATE INDEX audit_log_by_alert ON audit_log ((detail ->> 'alert'), id) WHERE action = 'alert.send';

-- Narrow copies of wide tables: any listing or total reads these alone.
CREATE INDEX runs_listing ON runs (id) INCLUDE (repository_id, repository, issue, pull_number, follow_up, requester, state, verdict, created_at, ended_at);
CREATE INDEX runs_by_requester ON runs (lower(requester), id) INCLUDE (repository_id, requester);
CREATE INDEX runs_by_pull ON runs (pull_number, repository_id) WHERE pull_number <> 0;
CREATE INDEX runs_by_ending ON runs (ended_at) INCLUDE (repository_id, verdict, pull_number, follow_up) WHERE ended_at IS NOT NULL;
CREATE INDEX branches_by_closing ON branches (closed_at) INCLUDE (repository_id, state) WHERE closed_at IS NOT NULL;

-- A view acts with its owner's rights. Each has a join or a union, so that Postgres lets nobody write through it.
CREATE VIEW audit_rows AS
SELECT l.id, l.at, l.run_id, l.repository_id, l.repository, l.issue, l.actor, l.action, l.outcome, l.path, l.detail,
    is_blocked(l.action, l.outcome, l.detail) AS blocked,
    coalesce(octet_length(c.content), 0) AS content_size,
    l.content_hash IS NOT NULL AND c.audit_id IS NULL AS erased
FROM audit_log AS l LEFT JOIN audit_content AS c ON c.audit_id = l.id;

CREATE VIEW run_summaries AS
SELECT r.id, r.kind, r.state, r.verdict, r.reason, r.repository_id, r.repository, r.issue, r.pull_number, r.pull_url, r.requester, r.awaits,
    spent.tokens, spent.cost_microdollars, r.created_at, r.ended_at
FROM runs AS r CROSS JOIN LATERAL (
    SELECT coalesce(sum(s.tokens), 0)::bigint AS tokens, coalesce(sum(s.cost), 0)::bigint AS cost_microdollars
    FROM spending AS s WHERE s.run_id = r.id) AS spent;

CREATE VIEW daily_spending AS
SELECT s.day, s.repository_id, r.repository, s.run_id, r.requester, s.tokens, s.cost AS cost_microdollars
FROM spending AS s JOIN runs AS r ON r.id = s.run_id;

CREATE VIEW pull_requests AS
SELECT b.repository_id, b.repository, b.pull_number, b.issue, b.name AS branch, b.requester, b.state, r.verdict, b.released_by, b.closed_at
FROM branches AS b JOIN runs AS r ON r.id = b.proof_run
WHERE b.pull_number <> 0;
