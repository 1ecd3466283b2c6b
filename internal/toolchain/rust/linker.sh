#!/usr/bin/env bash
# Links a doc test and keeps a copy, without which its profile cannot be read. A stable rustdoc deletes each one.
"$DRAFTPROOF_LINKER" "$@" || exit
while [ $# -gt 1 ] && [ "$1" != -o ]; do shift; done
cp "$2" "$(mktemp -p "$DRAFTPROOF_PROFILES/doctests")"
