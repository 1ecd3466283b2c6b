-- +goose Up
-- Rows that wait for the sealer. Ids become visible out of order, so "above the last sealed id" would miss some.
CREATE TABLE audit_unsealed (
    audit_id bigint PRIMARY KEY
);

-- The sealed order, numbered from 0 without gaps.
CREATE TABLE audit_leaves (
    leaf     bigint PRIMARY KEY,
    audit_id bigint NOT NULL UNIQUE,
    -- The leaf's hash, then that of each subtree which the leaf completes.
    hashes   bytea
);

-- The latest signed checkpoint. Only sealers touch it, so writers never wait for it.
CREATE TABLE audit_head (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    note     text NOT NULL
);

-- Earlier checkpoints, which narrow down where history was rewritten.
CREATE TABLE audit_checkpoints (
    size bigint PRIMARY KEY,
    note text NOT NULL
);

-- +goose StatementBegin
CREATE FUNCTION await_seal() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO audit_unsealed (audit_id) VALUES (NEW.id);
    RETURN NULL;
END
$$;
-- +goose StatementEnd

-- Creating the trigger locks writers out until the commit, so no row falls between it and the copy.
CREATE TRIGGER await_seal AFTER INSERT ON audit_log FOR EACH ROW EXECUTE FUNCTION await_seal();
INSERT INTO audit_unsealed (audit_id) SELECT id FROM audit_log;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_leaves
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_rewrite();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_checkpoints
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_rewrite();
ALTER TABLE audit_leaves ENABLE ALWAYS TRIGGER append_only;
ALTER TABLE audit_checkpoints ENABLE ALWAYS TRIGGER append_only;
