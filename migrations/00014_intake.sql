-- +goose Up
-- lz4 packs a delivery several times faster than the default. A server built without it keeps that.
-- +goose StatementBegin
DO $$
BEGIN
    ALTER TABLE audit_content ALTER content SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN
END
$$;
-- +goose StatementEnd
-- A packed delivery then fits in its row, and needs no second table with an index of its own.
ALTER TABLE audit_content SET (toast_tuple_target = 4080);
