-- +goose Up
ALTER TABLE runs RENAME labelled_at TO asked_at;
ALTER TABLE runs
    ADD kind          text NOT NULL DEFAULT 'label' CHECK (kind IN ('label', 'steer', 'approve', 'repair', 'update', 'prove')),
    -- A follow-up works on the open pull request pull_number. The run's comment goes where it was asked for.
    ADD follow_up     boolean NOT NULL DEFAULT false,
    ADD asked_on_pull boolean NOT NULL DEFAULT false,
    ADD working       boolean NOT NULL DEFAULT false,
    ADD claimed_at    timestamptz,

    -- Fixed at admission. The edits apply to start_commit. Their commit follows parent_commit,
    -- which is the same one unless that only holds CI.
    ADD start_commit  text NOT NULL DEFAULT '',
    ADD parent_commit text NOT NULL DEFAULT '',
    ADD inherited     integer NOT NULL DEFAULT 0, -- messages that come from earlier runs
    ADD last_request  bigint NOT NULL DEFAULT 0,  -- the newest one that the task covers
    ADD plan_approved boolean NOT NULL DEFAULT false,
    ADD approved_tree text NOT NULL DEFAULT '',

    ADD told_ending   boolean NOT NULL DEFAULT false,
    ADD awaits        text NOT NULL DEFAULT '' CHECK (awaits IN ('', 'answer', 'plan', 'push'));

UPDATE runs SET told_ending = ended_at IS NOT NULL, start_commit = base_commit, parent_commit = base_commit, awaits = CASE state WHEN 'asked' THEN 'answer' ELSE '' END;

-- A marker under somebody's commit holds nothing, and is read from the branch when it matters.
UPDATE runs SET ci = 'running' WHERE ci = 'buried';
ALTER TABLE runs DROP CONSTRAINT runs_ci_check, ADD CHECK (ci IN ('', 'held', 'released', 'running'));

CREATE INDEX runs_by_turn ON runs (repository_id, claimed_at);
CREATE INDEX runs_by_installation ON runs (installation_id, repository_id);
CREATE INDEX runs_by_question ON runs (repository_id, (CASE WHEN asked_on_pull THEN pull_number ELSE issue END)) WHERE awaits = 'answer';
CREATE INDEX runs_cut_off ON runs (repository_id) WHERE comment_id <> 0 AND ended_at IS NOT NULL AND NOT told_ending;

-- What people and CI ask for. A request waits until a run takes it; its text is in the delivery.
CREATE TABLE requests (
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    delivery        text NOT NULL UNIQUE,
    installation_id bigint NOT NULL,
    repository_id   bigint NOT NULL,
    repository      text NOT NULL,
    issue           integer NOT NULL,
    pull_number     integer NOT NULL, -- 0 if it was made on the issue
    kind            text NOT NULL,
    requester       text NOT NULL,
    asked_at        timestamptz NOT NULL,
    received_at     timestamptz NOT NULL DEFAULT now(),
    head            text NOT NULL,    -- the commit to prove or repair
    inline_comment  bigint NOT NULL,
    run_id          bigint REFERENCES runs
);

CREATE INDEX requests_by_issue ON requests (repository_id, issue);

INSERT INTO requests (delivery, installation_id, repository_id, repository, issue, pull_number, kind, requester, asked_at, received_at, head, inline_comment, run_id)
SELECT delivery, installation_id, repository_id, repository, issue, 0, 'label', requester, asked_at, created_at, '', 0, id
FROM runs WHERE state <> 'refused' OR epoch > 0 ORDER BY id;

-- The latest order to stop each issue's work. It also covers what was asked for earlier and is delivered later.
CREATE TABLE stops (
    repository_id bigint NOT NULL,
    issue         integer NOT NULL,
    asked_before  timestamptz NOT NULL,
    reason        text NOT NULL,
    PRIMARY KEY (repository_id, issue)
);

-- Our branches, each with its pull request. A name is never used twice.
CREATE TABLE branches (
    repository_id   bigint NOT NULL,
    name            text NOT NULL,
    installation_id bigint NOT NULL,
    repository      text NOT NULL,
    issue           integer NOT NULL,
    requester       text NOT NULL,
    base_branch     text NOT NULL,
    pull_number     integer NOT NULL DEFAULT 0,
    state           text NOT NULL DEFAULT 'pushed' CHECK (state IN ('pushed', 'open', 'merged', 'closed')),
    closed_at       timestamptz,

    proof_run       bigint NOT NULL REFERENCES runs,
    pushed_at       timestamptz NOT NULL DEFAULT now(),
    released_commit text NOT NULL DEFAULT '',
    released_by     text NOT NULL DEFAULT '',
    answered        bigint[] NOT NULL DEFAULT '{}', -- review comments
    body            bytea,                          -- the pull request's text as we last wrote it

    tidied          boolean NOT NULL DEFAULT false, -- deleted, or left for good
    checked_at      timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (repository_id, name)
);

CREATE INDEX branches_by_issue ON branches (repository_id, issue);
CREATE INDEX branches_by_pull ON branches (repository_id, pull_number);
CREATE INDEX branches_to_check ON branches (checked_at) WHERE NOT tidied;

-- All are due for a look at once: until then, a pull request that has closed counts against the budget of open ones.
INSERT INTO branches (repository_id, name, installation_id, repository, issue, requester, base_branch, pull_number,
    state, proof_run, pushed_at, checked_at, released_commit, released_by)
SELECT DISTINCT ON (repository_id, branch) repository_id, branch, installation_id, repository, issue, requester, base_branch, pull_number,
    CASE pull_number WHEN 0 THEN 'pushed' ELSE 'open' END, id, coalesce(ended_at, created_at), 'epoch',
    CASE ci WHEN 'released' THEN code_commit ELSE '' END, CASE ci WHEN 'released' THEN requester ELSE '' END
FROM runs WHERE head_commit <> '' ORDER BY repository_id, branch, id DESC;

-- What each run has used or reserved, by UTC day. A call that was in flight in a crash stays counted at its most.
CREATE TABLE spending (
    run_id          bigint NOT NULL REFERENCES runs,
    day             date NOT NULL,
    installation_id bigint NOT NULL,
    repository_id   bigint NOT NULL,
    tokens          bigint NOT NULL,
    cost            bigint NOT NULL, -- millionths of a US dollar
    PRIMARY KEY (run_id, day)
);

CREATE INDEX spending_by_day ON spending (day, installation_id);
