-- +goose Up
-- The contents of the files that a run's edits and outcome name by digest, so that a step stores only what it changed.
CREATE TABLE run_files (
    run_id  bigint NOT NULL REFERENCES runs,
    digest  text NOT NULL,
    content bytea NOT NULL,
    PRIMARY KEY (run_id, digest)
);
-- A file may be stored anew at each step, and compressing it took longer than all the rest.
ALTER TABLE run_files ALTER content SET STORAGE EXTERNAL;
