#!/usr/bin/env bash
# Usage: fetch.sh SERVER. Fetches rustup's llvm-tools component, unless the machine has tools that fit.
# The toolchain's own manifest gives its address and checksum.
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
. "$(dirname "$0")/tools.sh"
find_tools && exit

listed() {
	sed -n "/^\[pkg\.llvm-tools-preview\.target\.$host\]/,/^\$/s/^$1 = \"\(.*\)\"/\1/p" "$sysroot/lib/rustlib/multirust-channel-manifest.toml"
}
url=$(listed xz_url)
archive=$(mktemp)
trap 'rm -f "$archive"' EXIT
curl --fail --silent --show-error --location --connect-timeout 10 --max-time 120 --output "$archive" "$1/dist/${url##*/dist/}"
echo "$(listed xz_hash)  $archive" | sha256sum --check --quiet -
mkdir -p "$fetched"
tar -xJf "$archive" -C "$fetched" --no-same-owner --transform 's|.*/||' --wildcards '*/bin/llvm-cov' '*/bin/llvm-profdata'
