-- +goose Up
-- People signed in to the pages. Nothing here is of use without the browser's cookie.
CREATE TABLE sessions (
    id           bytea PRIMARY KEY, -- the cookie's hash
    login        text NOT NULL,
    operator     boolean NOT NULL,
    -- A person's GitHub token, encrypted under the cookie; for an operator, the cookie's MAC under the admin token.
    credential   bytea NOT NULL,
    repositories bigint[] NOT NULL, -- those with write access, as of checked_at
    checked_at   timestamptz NOT NULL DEFAULT now(),
    expires_at   timestamptz NOT NULL
);

CREATE INDEX sessions_by_expiry ON sessions (expires_at);
