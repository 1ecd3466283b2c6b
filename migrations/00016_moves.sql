-- +goose Up
-- A move's row has the new path, and the old one in its detail. Moves are few, so a search by path reads them all.
CREATE INDEX audit_log_moves ON audit_log (at, id) WHERE action = 'file.edit' AND detail ->> 'from' IS NOT NULL;
