-- Run once, as a role that may create roles and databases. Over a network, give both a password with \password.
-- The owner migrates. The service can add to the audit log, but cannot lift the triggers that guard it.
CREATE ROLE draftproof_owner LOGIN;
CREATE ROLE draftproof LOGIN;
-- A managed server's administrator is no superuser, and can give a database only to a role that it is in.
GRANT draftproof_owner TO CURRENT_USER;
CREATE DATABASE draftproof OWNER draftproof_owner;
REVOKE ALL ON DATABASE draftproof FROM PUBLIC;
GRANT CONNECT ON DATABASE draftproof TO draftproof;
-- As in the embedded database, on which the queries are timed.
ALTER DATABASE draftproof SET jit = off;
