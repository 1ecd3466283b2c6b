-- +goose Up
ALTER TABLE runs
    -- What people have approved for the run's change, and what the package manager made of it.
    ADD dependencies jsonb,
    DROP CONSTRAINT runs_awaits_check,
    ADD CONSTRAINT runs_awaits_check CHECK (awaits IN ('', 'answer', 'plan', 'push', 'dependency'));
