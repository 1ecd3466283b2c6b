# The service:  docker compose -f deploy/compose.yaml up
# The demo:     docker compose -f deploy/compose.yaml up demo
# Settings go into deploy/.env, which is optional.
name: draftproof

x-draftproof: &draftproof
  image: draftproof
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  # The image is built here. One of that name in a registry is a stranger's.
  pull_policy: never
  env_file: [{path: .env, required: false}]
  # No capability and no --privileged: the sandbox is made of an ordinary user's namespaces.
  cap_drop: [ALL]
  read_only: true
  tmpfs: [/tmp]
  security_opt:
    - no-new-privileges
    # Docker's filter forbids making namespaces. Repository code gets the sandbox's own filter.
    - seccomp=unconfined
    # Docker's profile forbids mounts. On Ubuntu 24.04 and later, load systemd/apparmor and set APPARMOR=draftproof in .env.
    - apparmor=${APPARMOR:-unconfined}
    # The kernel gives the sandbox a /proc of its own only if no part of the container's is masked.
    - systempaths=unconfined

services:
  draftproof:
    <<: *draftproof
    restart: unless-stopped
    # Loopback only. For a webhook, put a proxy with TLS in front.
    ports: ["127.0.0.1:8080:8080"]
    environment:
      DRAFTPROOF_DATABASE_URL: postgres://draftproof@/draftproof?host=/run/postgresql
      DRAFTPROOF_DATABASE_OWNER_URL: postgres://draftproof_owner@/draftproof?host=/run/postgresql
    volumes: ["data:/var/lib/draftproof", "socket:/run/postgresql"]
    # The sandbox's watchdog bounds each command. This is the kernel's bound on all of them.
    mem_limit: ${MEMORY:-18g}
    stop_grace_period: 45s
    depends_on:
      postgres: {condition: service_healthy}
    healthcheck:
      test: [CMD, curl, --fail, --silent, --noproxy, "*", "http://127.0.0.1:8080/healthz"]

  postgres:
    # The same major version as the image's pg_dump, for `draftproof backup`.
    image: postgres:17
    restart: unless-stopped
    # With no network, only a container that has the socket gets in, and so there is no password to keep.
    network_mode: none
    environment: {POSTGRES_HOST_AUTH_METHOD: trust}
    # Statements and error details quote rows, which don't belong in a log.
    command: [postgres, -c, hba_file=/etc/pg_hba.conf, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    volumes:
      - postgres:/var/lib/postgresql/data
      - socket:/run/postgresql
      - ./postgres/pg_hba.conf:/etc/pg_hba.conf:ro,z
      - ./postgres/roles.sql:/docker-entrypoint-initdb.d/roles.sql:ro,z
    healthcheck:
      # By TCP, which the server of the first start's set-up does not take.
      test: [CMD, pg_isready, --quiet, --host, 127.0.0.1, --username, postgres]
      interval: 2s
      start_period: 2m

  demo:
    <<: *draftproof
    profiles: [demo]
    command: [demo, --wait, --address, "0.0.0.0:8081"]
    ports: ["127.0.0.1:8081:8081"]
    # Its files must be on the image's volume too.
    environment: {TMPDIR: /var/lib/draftproof}

volumes:
  data:
  postgres:
  socket:
