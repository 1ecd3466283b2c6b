# From the top of a clone: docker build -f deploy/Dockerfile -t draftproof .
# With --target slim, the image has no language: add your own, as docs/deployment.md shows.

# Debian 13, or your own root filesystem of it. Its bubblewrap is 0.12, which the sandbox needs.
ARG BASE=debian:trixie-slim

FROM ${BASE} AS go
ARG GO_VERSION=1.26.12
# Debian's Go fetches this one, and checks it against Go's checksum database.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates gcc git golang-go libc6-dev \
    && cp -r "$(GOTOOLCHAIN="go$GO_VERSION" go env GOROOT)" /usr/local/go
ENV PATH=/usr/local/go/bin:$PATH

FROM go AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# By default the version is the clone's commit. Of .git, only its name comes along.
ARG VERSION
RUN mkdir -p .git/objects .git/refs && : "${VERSION:=$(git rev-parse --short=12 HEAD 2>/dev/null)}" \
    && CGO_ENABLED=1 go build -tags netgo,osusergo -trimpath -buildvcs=false -o /draftproof \
    -ldflags="-s -w -extldflags -static -X github.com/draftproof/draftproof/internal/release.stamped=$VERSION" ./cmd/draftproof

FROM ${BASE} AS system
# Postgres is the embedded database, pg_dump for backups, and a service beside tests. curl and xz fetch pinned toolchains.
RUN mkdir -p /etc/postgresql-common/createcluster.d \
    && echo 'create_main_cluster = false' >/etc/postgresql-common/createcluster.d/none.conf \
    && apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        bubblewrap ca-certificates curl git postgresql tini xz-utils \
    && rm -rf /var/lib/apt/lists/* /etc/ssl/private/ssl-cert-snakeoil.key /etc/ssl/certs/ssl-cert-snakeoil.pem \
    && useradd --uid 10001 --user-group --no-create-home --home-dir /var/lib/draftproof draftproof \
    && install -d -o draftproof -g draftproof -m 0700 /var/lib/draftproof
ENV DRAFTPROOF_LISTEN=0.0.0.0:8080 DRAFTPROOF_DATA_DIR=/var/lib/draftproof
# The sandbox's overlays cannot lie on the container's own.
VOLUME /var/lib/draftproof
WORKDIR /var/lib/draftproof
EXPOSE 8080
# tini collects what a killed sandbox leaves.
ENTRYPOINT ["tini", "--", "draftproof"]
CMD ["serve"]

FROM system AS slim
COPY LICENSE /usr/share/doc/draftproof/
COPY --from=build /draftproof /usr/local/bin/
USER 10001:10001

FROM system AS full
# A compiler and headers, since packages of every language build native code. Gradle comes through a project's wrapper.
# llvm reads Rust's coverage.
RUN apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        build-essential libssl-dev pkg-config unzip redis-server \
        nodejs npm python3 python3-dev python3-venv cargo rustc llvm default-jdk-headless maven \
    && rm -rf /var/lib/apt/lists/*
COPY --from=go /usr/local/go /usr/local/go
ENV PATH=/usr/local/go/bin:$PATH
COPY LICENSE /usr/share/doc/draftproof/
COPY --from=build /draftproof /usr/local/bin/
USER 10001:10001
