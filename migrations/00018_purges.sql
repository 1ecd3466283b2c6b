-- +goose Up
ALTER TABLE runs
    -- The commit that the run's unpublished work began on, if a force push has since taken that off the base branch.
    ADD purged_base text NOT NULL DEFAULT '',
    -- An update that replaces the branch's commits instead of merging, as they rest on such a commit.
    ADD rebases     boolean NOT NULL DEFAULT false;
