-- +goose Up
-- The span that asked, as W3C's traceparent. It is empty unless traces are sent.
ALTER TABLE requests ADD trace_parent text NOT NULL DEFAULT '';
ALTER TABLE runs ADD trace_parent text NOT NULL DEFAULT '';

-- Metrics are read several times a minute.
CREATE INDEX runs_unresolved ON runs (repository_id, issue) WHERE unresolved <> '';
CREATE INDEX runs_by_result ON runs (state, verdict) WHERE ended_at IS NOT NULL;
CREATE INDEX audit_log_blocked_actions ON audit_log (action) WHERE is_blocked(action, outcome, detail);
