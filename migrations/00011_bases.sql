-- +goose Up
-- The branch that a request names to start afresh from. Empty for any other request.
ALTER TABLE requests ADD base_branch text NOT NULL DEFAULT '';
