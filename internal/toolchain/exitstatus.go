package toolchain

import "slices"

// Agrees reports whether a command's results explain its exit status in full.
func (h *Harness) Agrees(status int, results *Results) bool {
	failed := results.Count(Failed)
	switch {
	case status == 0:
		return h.IgnoresFailures || len(results.Broken) == 0 && !results.anyFails()
	case len(results.Broken)+len(results.crashed) > 0:
		return true
	}
	return failed > 0 && !wasKilled(status, failed)
}

// anyFails reports whether some test failed its last try.
func (r *Results) anyFails() bool {
	return slices.ContainsFunc(r.Tests, func(test Test) bool { return test.Status == Failed && !test.PassedOnRetry })
}

// wasKilled reports whether a status is a shell's for a signal. Mocha exits with the number of its failures.
func wasKilled(status, failed int) bool {
	const firstSignal, lastSignal = 129, 128 + 31
	return firstSignal <= status && status <= lastSignal && status != failed
}
