#!/usr/bin/env bash
# Usage: cover.sh REPORTS COMMAND... Runs `cargo test`, and leaves in REPORTS which lines of the workspace's crates ran.
# These scripts need bash, since other shells drop variables such as CARGO_BIN_EXE_my-tool.
here=$(dirname "$0") reports=$1
shift
# shellcheck source-path=SCRIPTDIR
. "$here/tools.sh"
if ! find_tools; then
	touch "$reports/no-tools"
	exec "$@"
fi

work=$HOME/.cache/draftproof/profiles
mkdir -p "$work/doctests"
touch "$work/started"
# The profile's path is linked in, so that a program that a test starts with an empty environment is measured too.
echo "const char draftproof_profile[] = \"$work/%4m.profraw\";" | cc -x c -fPIC -c -o "$work/path.o" - || exec "$@"

env -u LLVM_PROFILE_FILE DRAFTPROOF_PROFILES="$work" RUSTC_WORKSPACE_WRAPPER="$here/instrument.sh" \
	RUSTDOC="$here/rustdoc.sh" DRAFTPROOF_RUSTDOC="${RUSTDOC:-rustdoc}" "$@"
status=$?

# lcov reports on the programs whose paths it reads.
lcov() {
	sed 's/.*/-object "&"/' >"$work/objects"
	[ ! -s "$work/objects" ] ||
		llvm cov export -format=lcov -skip-functions -instr-profile "$work/merged" -ignore-filename-regex "^(/rustc|$HOME)/" "@$work/objects"
}

report() {
	find "$work" -name '*.profraw' >"$work/profiles"
	# A doc test's own code claims to be on the lines around its comment. LLVM can leave it out since version 18.
	local own='--no-function=^_R[A-Za-z]*([0-9A-Za-z]*_)?Cs[0-9A-Za-z]+_8rust_out'
	[ "$major" -ge 18 ] || own=--sparse
	llvm profdata merge "$own" --input-files "$work/profiles" --output "$work/merged" &&
		find "$work/doctests" -type f | lcov >"$reports/doctests.lcov" &&
		sort -u "$work/folders" | while read -r folder; do
			find "$folder" -maxdepth 1 -type f -perm -100 -newer "$work/started" -exec grep -l __llvm_covfun {} +
		done | lcov >"$work/tests.lcov" &&
		mv "$work/tests.lcov" "$reports"
}
# What the tools print would be taken for the last test's output.
report >/dev/null 2>&1
exit $status
