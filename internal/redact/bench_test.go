package redact_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/redact"
)

func BenchmarkTestOutput(b *testing.B) {
	r := redact.New(pemBlock("RSA PRIVATE KEY", nil), noise(alphanumeric, 40), noise(alphanumeric, 100))
	const output = `=== RUN   TestRefund/skips_a_task_that_is_closed
--- PASS: TestRefund/skips_a_task_that_is_closed (0.00s)
ok  	github.com/octo-org/widgets/billing	0.412s	coverage: 81.2% of statements
tests/test_views.py::test_context_processors[flask-api-v2] PASSED          [ 41%]
    at Context.<anonymous> (/workspace/node_modules/mocha/lib/runner.js:366:21)
[INFO] Tests run: 12, Failures: 0, Errors: 0, Skipped: 1, Time elapsed: 0.03 s -- in org.example.ElementsTest
test parser::tests::next_token_is_text_only ... ok
`
	for _, megabytes := range []int{1, 10} {
		text := strings.Repeat(output, megabytes*1e6/len(output))
		b.Run(fmt.Sprint(megabytes, "MB"), func(b *testing.B) {
			for b.Loop() {
				r.String(text)
			}
		})
	}
}
