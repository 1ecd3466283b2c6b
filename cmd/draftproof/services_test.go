package main

import "testing"

func TestTestsRunBesidePostgresAndRedis(t *testing.T) {
	// Both tests would fail on a second run if anything carried over.
	const tests = `set -e
psql "$DATABASE_URL" -qf schema.sql
result() { if [ "$2" = "$3" ]; then echo "<testcase name='$1'/>"; else echo "<testcase name='$1'><failure>$2</failure></testcase>"; touch /tmp/failed; fi; }
{
echo '<testsuite name="shop">'
result counts "$(redis-cli -u "$REDIS_URL" incr orders)" 1
result ships 'Cannot connect to the Docker daemon' shipped
. ./tests/more.sh
echo '</testsuite>'
} >report.xml
test ! -e /tmp/failed
`
	w := newWorld(t, turn(
		edit("schema.sql", "2 - 3", "2 + 3"),
		write("tests/more.sh", `result sums "$(psql -Atc 'SELECT n FROM total')" 5`+"\n"),
		shell("psql -Atc \"SELECT 'in ' || current_database()\""),
	), turn(call("finish", "title", "Add up the total", "summary", "It subtracted."))).start()
	repo := w.newRepo(map[string]string{
		repoFile:  "services: [{name: postgres, database: shop}, redis]\ntest: sh test.sh\njunit: report.xml\n",
		"test.sh": tests, "tests/more.sh": "true\n", "schema.sql": "CREATE TABLE total AS SELECT 2 - 3 AS n;\n",
	})
	w.label(repo)
	body := w.draft(repo).Body
	contains(t, body, "`sums` (new) | fails 3/3", "**Not run:** `ships`, for want of Docker", `"postgres" on localhost:5432`)
	lacks(t, body, "Failing on the base too")
	equal(t, w.value(`SELECT detail->>'verdict' FROM audit_log WHERE action = 'proof.verdict'`), "proven")
	contains(t, w.prompts(), "in shop")
}

func TestAMissingServiceIsNamedWithoutAModelCall(t *testing.T) {
	w := newWorld(t, solve...).start()
	repo := w.newRepo(map[string]string{repoFile: "services: [{run: no-such-server, port: 4000}]\ntest: sh test.sh\n"})
	contains(t, w.comment(w.label(repo)), "The service `no-such-server` cannot start")
	equal(t, len(w.model.Requests()), 0)
	w.nothingPublished(repo)
}
