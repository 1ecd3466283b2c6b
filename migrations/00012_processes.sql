-- +goose Up
-- Both tables are rebuilt within seconds, so they need not survive a crash.
CREATE UNLOGGED TABLE processes (
    -- Also the application_name of its connections, and its id in the queue.
    name    text PRIMARY KEY,
    seen_at timestamptz NOT NULL
);

CREATE UNLOGGED TABLE rate_limits (
    installation_id bigint PRIMARY KEY,
    held_until      timestamptz NOT NULL DEFAULT 'epoch',
    held_for        interval NOT NULL DEFAULT '0',
    -- When the writes so far would be done, had they gone at an even pace.
    writes_until    timestamptz NOT NULL DEFAULT 'epoch'
);

ALTER TABLE runs
    -- What is down, and since when the run has got no further.
    ADD waits_for     text NOT NULL DEFAULT '' CHECK (waits_for IN ('', 'github', 'model')),
    ADD waiting_since timestamptz,
    -- The action whose outcome on GitHub is unknown, until a person has looked.
    ADD unresolved    text NOT NULL DEFAULT '';
