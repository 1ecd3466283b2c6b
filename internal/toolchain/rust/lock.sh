#!/usr/bin/env bash
# Writes a Cargo.lock with the newest dependencies that the installed compiler can build.
# Cargo would choose them for a manifest's rust-version, and tests often need newer ones.
# So it resolves in a copy of the repository whose manifests state none.
set -eu
project=$PWD
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -Rs /workspace "$copy"
cd "$copy$project"
find "$copy" -name Cargo.toml -exec sed -i '/^[[:space:]]*rust-version/d' {} +
cargo generate-lockfile --quiet
cp Cargo.lock "$project"
