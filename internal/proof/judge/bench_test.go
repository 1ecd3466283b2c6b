package judge_test

import (
	"fmt"
	"testing"
)

// BenchmarkProof times all of a proof's passes, with the simulated runs, on suites of which one test in fifty fails on both sides.
func BenchmarkProof(b *testing.B) {
	oldFailure := func(s setting) string {
		return fmt.Sprintf("db_test.go:12: dial 127.0.0.1:%s: connection refused\n--- FAIL (0.%ds)", port(s), s.IntN(99))
	}
	for _, size := range []int{10_000, 100_000} {
		p := fix()
		p.change.CanNarrow = false
		for i := range size {
			p.tests = append(p.tests, kept(fmt.Sprint("test ", i), map[bool]form{false: passes, true: oldFailure}[i%50 == 0]).in(fmt.Sprint("suite ", i/100)))
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				p.prove(b, 1)
			}
		})
	}
}
