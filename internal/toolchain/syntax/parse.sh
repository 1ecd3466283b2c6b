#!/bin/sh
# Usage: parse.sh LANGUAGE FILE...
# Parses each file and runs none. The Nth file's error, or nothing, goes to /reports/N.
set -u
language=$1
shift

java_parses() { javac -J-Xshare:auto -J-XX:TieredStopAtLevel=1 -proc:none -nowarn -encoding UTF-8 -XDshould-stop.ifError=PARSE -XDshould-stop.ifNoError=PARSE -d /tmp "$@"; }

# The attribute makes rustc drop the file once it is parsed, so that it needs none of its crate.
rust_parses_as() { { printf '#![cfg(any())] '; sed '1{s/^\xEF\xBB\xBF//;s/^#!\/.*//;}' "$2"; } | rustc --edition "$1" --crate-type lib --emit metadata --cap-lints allow -o /tmp/parsed -; }

parses() {
  case $language in
  go) gofmt -e "$1" >/dev/null ;;
  rs) rust_parses_as 2021 "$1" || rust_parses_as 2015 "$1" 2>/dev/null || rust_parses_as 2024 "$1" 2>/dev/null ;;
  java) java_parses "$1" || java_parses -encoding ISO-8859-1 "$1" 2>/dev/null ;;
  sh | bash) bash -O extglob -n "$1" ;;
  rb) ruby -c "$1" ;;
  php) php -l "$1" ;;
  esac
}

case $language in
go) program=gofmt ;;
rs) program=rustc ;;
java) program=javac ;;
sh | bash) program=bash ;;
rb) program=ruby ;;
*) program=$language ;;
esac
command -v "$program" >/dev/null || exit 0

# javac is slow to start, so it first tries all the files at once.
all_parse=false
if [ "$language" = java ] && java_parses "$@" >/dev/null 2>&1; then
  all_parse=true
fi

number=0
for file; do
  number=$((number + 1))
  if $all_parse || said=$(parses "$file" 2>&1); then
    : >"/reports/$number"
  else
    printf '%s\n' "${said:-$program refuses it.}" >"/reports/$number"
  fi
done
