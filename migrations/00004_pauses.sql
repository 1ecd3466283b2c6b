-- +goose Up
CREATE TABLE pauses (
    repository_id bigint PRIMARY KEY, -- 0 for all work
    repository    text NOT NULL,
    paused_by     text NOT NULL,
    reason        text NOT NULL,
    paused_at     timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX runs_by_name ON runs (lower(repository), id);
