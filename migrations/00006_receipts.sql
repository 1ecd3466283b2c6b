-- +goose Up
ALTER TABLE runs
    ADD receipt   bytea,       -- a DSSE envelope: names and digests, so erasure leaves it
    ADD erased_at timestamptz;

-- An erased delivery keeps its GUID and digest, by which a repeat is known.
ALTER TABLE deliveries ADD erased_at timestamptz;

CREATE INDEX runs_to_erase ON runs (ended_at) WHERE erased_at IS NULL;
CREATE INDEX deliveries_to_erase ON deliveries (received_at) WHERE erased_at IS NULL;
CREATE INDEX audit_log_by_delivery ON audit_log ((detail ->> 'delivery')) WHERE action = 'delivery.received';

-- The service's only way to remove content. It writes the row that says so itself.
-- +goose StatementBegin
CREATE FUNCTION erase_content(ids bigint[], in_repository_id bigint, in_repository text, in_issue integer, by_actor text, facts jsonb)
RETURNS void LANGUAGE sql SECURITY DEFINER AS $$
    WITH erased AS (
        DELETE FROM audit_content WHERE audit_id = ANY (ids) RETURNING audit_id AS id
    ), paired AS (
        SELECT id, lag(id) OVER (ORDER BY id) AS previous FROM erased
    ), numbered AS (
        -- A range spans rows that never had content, but no other: it must not excuse content that went missing.
        SELECT id, count(*) FILTER (WHERE previous IS NULL OR id > (
            SELECT min(later.id) FROM audit_log AS later WHERE later.id > previous AND later.content_hash IS NOT NULL
        )) OVER (ORDER BY id) AS part
        FROM paired
    ), ranges AS (
        SELECT min(id) AS low, max(id) AS high FROM numbered GROUP BY part
    )
    INSERT INTO audit_log (repository_id, repository, issue, actor, action, outcome, path, detail)
    SELECT nullif(in_repository_id, 0), in_repository, nullif(in_issue, 0), by_actor, 'audit.erase', 'done', '',
        -- With anything but an object, || would make an array, which has no "rows".
        CASE jsonb_typeof(facts) WHEN 'object' THEN facts ELSE '{}' END || jsonb_build_object(
            'role', session_user, 'rows', coalesce(jsonb_agg(jsonb_build_array(low, high) ORDER BY low), '[]'))
    FROM ranges
$$;
-- +goose StatementEnd

REVOKE ALL ON FUNCTION erase_content FROM PUBLIC;

-- With pg_temp last, a caller's temporary table cannot stand in for audit_log.
-- +goose StatementBegin
DO $$ BEGIN
    EXECUTE format('ALTER FUNCTION erase_content SET search_path = %I, pg_temp', current_schema());
END $$;
-- +goose StatementEnd
