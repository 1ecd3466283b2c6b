#!/usr/bin/env bash
# Usage: cover.sh WORKSPACE REPORTS maven|gradle COMMAND... Runs the tests with JaCoCo, and leaves in REPORTS
# which lines ran of the files that REPORTS/sources lists.
workspace=$1 reports=$2 tool=$3 jacoco=$HOME/.cache/draftproof/jacoco
shift 3
if [ ! -f "$jacoco/Coverage.class" ]; then
	touch "$reports/no-tools"
	exec "$@"
fi

# What Java prints would be taken for the build's output.
coverage() { java -XX:TieredStopAtLevel=1 -Dfile.encoding=UTF-8 -cp "$jacoco:$jacoco/cli.jar" Coverage "$1" "$workspace" "$reports" 2>/dev/null; }
coverage includes >/dev/null || exec "$@"
agent="-javaagent:$jacoco/agent.jar=includes=$(cat "$reports/includes")"

if [ "$tool" = gradle ]; then
	DRAFTPROOF_AGENT="$agent,destfile=$reports/tests.exec" "$@"
else
	# Surefire adds its "debug" options to any argLine. With forkCount=0, this class runs the tests in Maven's own process.
	unforked=InPluginVMSurefireStarter
	# A second JaCoCo would stop Java from starting, so the project's own is skipped.
	MAVEN_OPTS="${MAVEN_OPTS-} $agent:*.$unforked,destfile=$reports/maven.exec" \
		"$@" -Djacoco.skip=true -Dmaven.{surefire,failsafe}.debug="$agent,destfile=$reports/tests.exec"
fi
status=$?

# Without a word from the tests' own process, every line would seem not to have run.
if [ -s "$reports/tests.exec" ] || { [ "$tool" = maven ] && grep -qs "$unforked" "$reports/maven.exec"; }; then
	coverage report >/dev/null
fi
exit $status
