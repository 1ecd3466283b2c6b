-- name: FileDigests :many
SELECT digest FROM run_files WHERE run_id = $1;

-- name: InsertFile :exec
INSERT INTO run_files (run_id, digest, content) VALUES ($1, $2, $3);

-- name: Files :many
SELECT digest, content FROM run_files WHERE run_id = @run_id AND digest = ANY (@digests::text[]);

-- name: DropFilesBut :exec
DELETE FROM run_files WHERE run_id = @run_id AND NOT digest = ANY (@digests::text[]);
