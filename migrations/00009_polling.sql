-- +goose Up
-- How far the App's installations and its list of deliveries have been read, by GitHub's clock.
CREATE TABLE poll_marks (
    name text PRIMARY KEY,
    at   timestamptz NOT NULL
);

CREATE TABLE polled_repositories (
    id              bigint PRIMARY KEY,
    installation_id bigint NOT NULL,
    full_name       text NOT NULL,
    default_branch  text NOT NULL,
    archived        boolean NOT NULL,
    suspended       boolean NOT NULL,
    -- All that happened earlier has been looked at, or is history from before polling began.
    since           timestamptz NOT NULL
);

-- What needs no second look, whether or not it was of use.
CREATE TABLE looked_at (
    name text PRIMARY KEY,
    at   timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX looked_at_by_age ON looked_at (at);

-- GitHub gives a delivery and the same event in its lists no common id. Here the later one finds the earlier.
CREATE TABLE sightings (
    guid        text PRIMARY KEY,
    polled      boolean NOT NULL,
    likeness    text NOT NULL,
    happened_at timestamptz NOT NULL,
    twin        text UNIQUE,
    seen_at     timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX sightings_by_likeness ON sightings (likeness) WHERE twin IS NULL;
CREATE INDEX sightings_by_age ON sightings (seen_at);
