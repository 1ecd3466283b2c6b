#!/usr/bin/env bash
# Usage: instrument.sh PROGRAM ARGUMENT... Runs rustc or rustdoc with coverage on, and notes where it puts its programs.
previous=
for argument; do
	[ "$previous" != --out-dir ] || echo "$argument" >>"$DRAFTPROOF_PROFILES/folders"
	previous=$argument
done
exec "$@" -Cinstrument-coverage "-Clink-arg=$DRAFTPROOF_PROFILES/path.o" -Clink-arg=-Wl,--defsym=__llvm_profile_filename=draftproof_profile
