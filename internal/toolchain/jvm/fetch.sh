#!/usr/bin/env bash
# Usage: fetch.sh REGISTRY. Fetches JaCoCo from a Maven registry, and compiles Coverage.java against it.
set -euo pipefail
registry=$1 version=0.8.16 jacoco=$HOME/.cache/draftproof/jacoco

fetch() {
	curl --fail --silent --show-error --location --connect-timeout 10 --max-time 60 --create-dirs --output "$jacoco/$1.jar" \
		"$registry/org/jacoco/org.jacoco.$1/$version/org.jacoco.$1-$version-$2.jar"
	echo "$3  $jacoco/$1.jar" | sha256sum --check --quiet -
}
fetch agent runtime 37ae2f374ad77e85c59c6e5b46565226c3ac3cb460ac19de0bcb844ac2f43e33
fetch cli nodeps 1f2a806225623fbd9f53d1ee0e42a6975323de0adebe01c12fc464ed147d756a
javac -J-XX:TieredStopAtLevel=1 -cp "$jacoco/cli.jar" -d "$jacoco" "$(dirname "$0")/Coverage.java"
