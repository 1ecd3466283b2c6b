#!/usr/bin/env bash
# Stands in for rustdoc. Doc tests hold their own copies of generic and inline functions, so they are measured too.
[[ " $* " == *" --test "* ]] || exec "$DRAFTPROOF_RUSTDOC" "$@"
here=$(dirname "$0")
export DRAFTPROOF_LINKER=cc
for argument; do
	case $argument in linker=* | -Clinker=*) DRAFTPROOF_LINKER=${argument#*=} ;; esac
done
exec "$here/instrument.sh" "$DRAFTPROOF_RUSTDOC" "$@" -Cstrip=debuginfo "-Clinker=$here/linker.sh"
