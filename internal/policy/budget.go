package policy

import "cmp"

// A Budget bounds all the runs of a repository or an installation. Days are UTC calendar days.
type Budget struct {
	CostPerDay     Money
	TokensPerDay   int64 // for a model with no price
	RunsPerDay     int
	OpenPulls      int
	ConcurrentRuns int
}

// Installation returns the budget that each installation's repositories share.
func (p *Policy) Installation() Budget {
	return Budget{CostPerDay: 500 * Dollar, TokensPerDay: 250_000_000, RunsPerDay: 200, OpenPulls: 100, ConcurrentRuns: 16}.overlay(p.installation)
}

func (b *Budget) read(n *node) error {
	return keys{
		"cost_per_day":    into(&b.CostPerDay, textAs(parseCap)),
		"tokens_per_day":  into(&b.TokensPerDay, textAs(parseCount[int64])),
		"runs_per_day":    into(&b.RunsPerDay, textAs(parseCount[int])),
		"open_pulls":      into(&b.OpenPulls, textAs(parseCount[int])),
		"concurrent_runs": into(&b.ConcurrentRuns, textAs(parseCount[int])),
	}.read(n)
}

func (b Budget) overlay(top Budget) Budget {
	return Budget{
		CostPerDay:     cmp.Or(top.CostPerDay, b.CostPerDay),
		TokensPerDay:   cmp.Or(top.TokensPerDay, b.TokensPerDay),
		RunsPerDay:     cmp.Or(top.RunsPerDay, b.RunsPerDay),
		OpenPulls:      cmp.Or(top.OpenPulls, b.OpenPulls),
		ConcurrentRuns: cmp.Or(top.ConcurrentRuns, b.ConcurrentRuns),
	}
}
