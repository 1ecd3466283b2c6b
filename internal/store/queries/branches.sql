-- name: InsertBranch :exec
INSERT INTO branches (repository_id, name, installation_id, repository, issue, requester, base_branch, proof_run)
SELECT repository_id, branch, installation_id, repository, issue, requester, base_branch, id FROM runs WHERE id = $1
ON CONFLICT DO NOTHING;

-- name: GetBranch :one
SELECT * FROM branches WHERE repository_id = $1 AND name = $2;

-- name: BranchOfPull :one
SELECT * FROM branches WHERE repository_id = $1 AND pull_number = $2 AND pull_number <> 0;

-- name: BranchesOfIssue :many
SELECT * FROM branches WHERE repository_id = $1 AND issue = $2 ORDER BY proof_run DESC;

-- name: OurCommits :many
SELECT code_commit, head_commit FROM runs WHERE repository_id = $1 AND branch = $2 AND head_commit <> '';

-- name: BasesOfBranch :many
-- The commits of a base branch that runs have built one of our branches on.
SELECT DISTINCT base_commit FROM runs WHERE repository_id = $1 AND branch = $2 AND base_branch = $3;

-- name: OpenBranchPull :exec
UPDATE branches SET pull_number = $3, state = 'open', requester = $4, body = $5 WHERE repository_id = $1 AND name = $2;

-- name: SaveBranchProof :exec
UPDATE branches SET proof_run = @proof_run, pushed_at = CASE WHEN @pushed::boolean THEN now() ELSE pushed_at END
WHERE repository_id = @repository_id AND name = @name;

-- name: SaveRelease :exec
UPDATE branches SET released_commit = $3, released_by = $4 WHERE repository_id = $1 AND name = $2;

-- name: SaveAnswered :exec
UPDATE branches SET answered = answered || @comments::bigint[] WHERE repository_id = @repository_id AND name = @name;

-- name: SaveBody :exec
UPDATE branches SET body = $3 WHERE repository_id = $1 AND name = $2;

-- name: SaveBranchState :exec
UPDATE branches SET state = @state, tidied = @tidied, closed_at = CASE WHEN @state::text IN ('merged', 'closed') THEN coalesce(closed_at, now()) END
WHERE repository_id = @repository_id AND name = @name;

-- name: TakeBranchesToCheck :many
UPDATE branches SET checked_at = now()
WHERE (repository_id, name) IN (
    SELECT repository_id, name FROM branches WHERE NOT tidied AND checked_at < now() - @age::interval
    ORDER BY checked_at LIMIT @most::integer FOR NO KEY UPDATE SKIP LOCKED)
RETURNING repository_id, name;
