SET maintenance_work_mem = '1GB';
SET work_mem = '256MB';
ALTER TABLE audit_log SET UNLOGGED, DISABLE TRIGGER await_seal;
ALTER TABLE audit_content SET UNLOGGED;
ALTER TABLE audit_unsealed SET UNLOGGED;

-- Building an index afterwards is many times quicker than keeping it up.
CREATE TEMP TABLE dropped AS
SELECT indexrelid::regclass::text AS name, pg_get_indexdef(indexrelid) AS definition
FROM pg_index WHERE indrelid = 'audit_log'::regclass AND NOT indisprimary;
DO $$ BEGIN EXECUTE (SELECT 'DROP INDEX ' || string_agg(name, ', ') FROM dropped); END $$;

-- A number from 0 to 1 that depends only on its arguments.
CREATE FUNCTION pg_temp.chance(n bigint, salt integer) RETURNS float8 LANGUAGE sql IMMUTABLE
RETURN (hashint8extended(n, salt) & 16777215) / 16777216.0::float8;

-- Every third run is a follow-up on the issue of the one before.
CREATE TEMP TABLE work AS
SELECT n, repo, 'octo-org/service-' || repo AS repository, follow_up, is_old, state,
    (dense_rank() OVER (PARTITION BY repo ORDER BY origin))::integer * 2 - 1 AS issue,
    now() - interval '10 minutes' - interval '365 days' * (runs - n) / runs AS at,
    CASE WHEN is_old AND pg_temp.chance(n, 2) < 0.5 THEN 'former-maintainer'
        ELSE 'maintainer-' || repo || '-' || floor(6 * pg_temp.chance(n, 3) ^ 3) END AS actor,
    CASE WHEN state = 'published' THEN left(encode(sha256(int8send(n)), 'hex'), 40) ELSE '' END AS commit,
    CASE WHEN state = 'published' THEN (ARRAY['proven', 'proven', 'proven', 'passing'])[n % 4 + 1] WHEN state = 'failing' THEN 'failing' ELSE '' END AS verdict
FROM size, generate_series(1, runs::bigint) AS n,
    LATERAL (SELECT n % 3 = 0 AS follow_up, n - (n % 3 = 0)::integer AS origin, n <= runs / 10 AS is_old) AS a,
    LATERAL (SELECT 1 + floor(repositories * pg_temp.chance(origin, 1) ^ 3)::bigint AS repo,
        CASE WHEN n % 3 <> 1 THEN 'published'
            ELSE (ARRAY['published', 'published', 'asked', 'no-change', 'failing', 'failing', 'refused', 'halted', 'over-budget', 'errored'])[n / 3 % 10 + 1] END AS state) AS b
ORDER BY n;

INSERT INTO runs (installation_id, repository_id, repository, issue, requester, delivery, asked_at, state, verdict, reason, created_at, ended_at, lease_until,
    base_branch, base_commit, task, outcome, branch, code_commit, head_commit, pull_number, pull_url, kind, follow_up, told_ending)
SELECT 1, repo, repository, issue, actor, 'seeded-' || n, at, state, verdict, CASE WHEN state <> 'published' THEN 'The run ended as ' || state || '.' ELSE '' END,
    at, at + interval '100 seconds', at, 'main', left(encode(sha256(int8send(-n)), 'hex'), 40),
    convert_to(json_build_object('Title', 'Totals are off by a cent', 'Body', repeat('The invoice total differs from the sum of its lines. ', 10))::text, 'UTF8'),
    convert_to(json_build_object('kind', 'ready', 'summary', repeat('Round each line before adding. ', 8), 'patch', json_build_object('diff', translate(encode(convert_to(
        E'diff --git a/src/total.go b/src/total.go\n--- a/src/total.go\n+++ b/src/total.go\n@@ -1 +1 @@\n-sum += line\n+sum += round(line)\n', 'UTF8'), 'base64'), E'\n', '')))::text, 'UTF8'),
    'draftproof/issue-' || issue, commit, commit, CASE WHEN state = 'published' THEN issue + 1 ELSE 0 END,
    CASE WHEN state = 'published' THEN 'https://github.com/' || repository || '/pull/' || issue + 1 ELSE '' END,
    CASE WHEN follow_up THEN 'steer' ELSE 'label' END, follow_up, true
FROM work ORDER BY n;

INSERT INTO spending (run_id, day, installation_id, repository_id, tokens, cost)
SELECT n, (at AT TIME ZONE 'UTC')::date, 1, repo, 50000 + 400000 * pg_temp.chance(n, 4), 100000 + 900000 * pg_temp.chance(n, 4) FROM work;

INSERT INTO branches (repository_id, name, installation_id, repository, issue, requester, base_branch, pull_number, state, closed_at, proof_run, pushed_at, body, tidied)
SELECT repo, 'draftproof/issue-' || issue, 1, repository, issue, actor, 'main', issue + 1, CASE WHEN pg_temp.chance(n, 5) < 0.7 THEN 'merged' ELSE 'closed' END,
    least(at + interval '20 hours', now()), n, at, convert_to(repeat('What changed, and the proof. ', 40), 'UTF8'), true
FROM work WHERE state = 'published' AND NOT follow_up;

-- One run's rows: its start, twenty steps of the model, and its end.
CREATE TEMP TABLE steps AS
SELECT step::integer, split_part(kind, ' ', 1) AS action, split_part(kind, ' ', 2) AS outcome, split_part(kind, ' ', 3)::integer AS lines
FROM unnest(
    '{delivery.received done 6, permission.check done 0, run.requested done 0, token.mint intent 0, token.mint done 0, run.admitted done 6}'::text[]
    || ARRAY(SELECT kind FROM generate_series(1, 10) AS round, unnest(
        '{model.request intent 8, model.reply done 3, file.read done 0, model.request intent 4, model.reply done 3, file.edit done 4, command.run intent 1, command.run done 6}'::text[]
    ) WITH ORDINALITY AS kinds (kind, place) ORDER BY round, place)
    || '{proof.verdict done 6, commit.create intent 1, commit.create done 0, branch.create intent 0, branch.create done 0, pull.create intent 6, pull.create done 0,
        comment.create intent 3, comment.create done 0, token.revoke intent 0, token.revoke done 0, ci.release done 0, run.ended done 0, pull.closed done 0}'::text[]
) WITH ORDINALITY AS listed (kind, step);

CREATE TEMP TABLE stories AS
SELECT state, step, kind[1] AS action, kind[2] AS outcome, CASE WHEN kind[1] = 'alert.send' THEN 1 ELSE lines END AS lines
FROM (SELECT DISTINCT state FROM work) AS states, steps, LATERAL (SELECT CASE
    WHEN action = 'command.run' AND outcome = 'done' AND step < 30 THEN ARRAY[action, 'failed']
    WHEN state = 'published' OR step < 88 THEN ARRAY[action, outcome]
    WHEN step = 98 AND state = 'halted' THEN '{guard.halt, refused}'
    WHEN step = 98 AND state = 'failing' THEN '{egress.refused, refused}'
    WHEN step = 98 THEN '{request.queued, refused}'
    WHEN step = 99 THEN ARRAY[action, CASE WHEN state IN ('refused', 'halted') THEN 'refused' WHEN state IN ('asked', 'no-change') THEN 'done' ELSE 'failed' END]
    WHEN step = 100 AND state IN ('halted', 'errored') THEN '{alert.send, done}'
    ELSE '{file.read, done}' END AS kind) AS chosen;

CREATE FUNCTION pg_temp.content(id bigint, lines integer) RETURNS bytea LANGUAGE sql STABLE
RETURN convert_to(id || repeat(E' total := sum(lines) // ok\n', lines), 'UTF8');

CREATE TEMP TABLE start AS SELECT coalesce(max(id), 0) AS id FROM audit_log;
CREATE TEMP VIEW seeded AS
SELECT (SELECT id FROM start) + (n - 1) * 100 + step AS id, work.*, step, action, outcome, lines
FROM work, LATERAL (SELECT * FROM stories WHERE stories.state = work.state ORDER BY step OFFSET 0) AS story;
CREATE INDEX ON stories (state, step);
ANALYZE work, stories;

INSERT INTO audit_log (id, at, run_id, repository_id, repository, issue, actor, action, outcome, path, detail, content_hash) OVERRIDING SYSTEM VALUE
SELECT id, at + step * interval '1 second', CASE WHEN step > 2 AND action <> 'pull.closed' THEN n END, repo, repository, issue, actor, action, outcome,
    CASE WHEN action = 'guard.halt' THEN '.github/workflows/ci.yml'
        WHEN action NOT IN ('file.read', 'file.edit') THEN ''
        WHEN step = 9 THEN 'README.md'
        ELSE CASE WHEN is_old AND step < 50 THEN 'legacy' ELSE 'src' END || '/package' || floor(40 * pg_temp.chance(n, 6)) || '/file' || floor(30 * pg_temp.chance(id, 7)) || '.go' END,
    CASE WHEN action IN ('model.request', 'model.reply') THEN jsonb_build_object('step', step / 4)
        WHEN action = 'run.requested' THEN jsonb_build_object('kind', CASE WHEN follow_up THEN 'steer' ELSE 'label' END)
        WHEN action = 'run.admitted' AND follow_up THEN jsonb_build_object('continues', n - 1)
        WHEN action = 'run.ended' THEN jsonb_build_object('state', state)
        WHEN action IN ('commit.create', 'ci.release') AND outcome = 'done' THEN jsonb_build_object('commit', commit)
        WHEN action = 'pull.closed' THEN jsonb_build_object('pull', issue + 1)
        WHEN action = 'alert.send' THEN jsonb_build_object('to', 'log', 'alert', n)
        ELSE '{}' END,
    CASE WHEN lines > 0 THEN sha256('seeded-salt-of-26-letters-'::bytea || pg_temp.content(id, lines)) END
FROM seeded;

INSERT INTO audit_content (audit_id, salt, content)
SELECT id, 'seeded-salt-of-26-letters-', pg_temp.content(id, lines) FROM seeded WHERE lines > 0;

INSERT INTO audit_unsealed (audit_id) SELECT generate_series(id + 1, id + runs * 100) FROM start, size;
SELECT setval(pg_get_serial_sequence('audit_log', 'id'), max(id)) FROM audit_log;
ALTER TABLE audit_log ENABLE TRIGGER await_seal;
DO $$ BEGIN EXECUTE (SELECT string_agg(definition, '; ') FROM dropped); END $$;
