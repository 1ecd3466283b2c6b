package policy

import (
	"fmt"
	"testing"
)

func TestInstallationBudget(t *testing.T) {
	want := Budget{500 * Dollar, 250_000_000, 200, 100, 16}
	if got := mustParse(t, "defaults: {budget: {runs_per_day: 1}}").Installation(); got != want {
		t.Errorf("by default: got %+v", got)
	}
	want.CostPerDay, want.ConcurrentRuns = 1500*Dollar, 8
	if got := mustParse(t, samplePolicy).Installation(); got != want {
		t.Errorf("got %+v", got)
	}
}

func TestRepairsCanBeSwitchedOffAndOnAgain(t *testing.T) {
	p := mustParse(t, "defaults: {limits: {ci_repairs: 0}}\nrepositories: {a/b: {limits: {steps: 1}}, a/c: {limits: {ci_repairs: 3}}}")
	if b, c := p.For("a/b").Limits.CIRepairs, p.For("a/c").Limits.CIRepairs; b != 0 || c != 3 {
		t.Errorf("got %d and %d", b, c)
	}
}

func TestARepositoryCanAskForAPlanButNotWaiveOne(t *testing.T) {
	for _, operator := range []string{"", "true", "false"} {
		for _, own := range []string{"", "true", "false"} {
			repo, err := ParseRepo("draftproof.yml", []byte("plan_approval: "+own))
			got := mustParse(t, "defaults:\n plan_approval: "+operator).For("a/b").NeedsPlan(repo)
			if err != nil || got != (operator == "true" || own == "true") {
				t.Errorf("operator %q, repository %q: got %t, %v", operator, own, got, err)
			}
		}
	}
}

func TestARepositoryCannotSetWhatItMaySpend(t *testing.T) {
	for _, key := range []string{"budget", "installation_budget", "prices"} {
		_, err := ParseRepo("draftproof.yml", []byte(key+": {}"))
		wantError(t, key, err, "only in the operator's policy")
	}
}

func TestBudgetErrors(t *testing.T) {
	for source, want := range map[string]string{
		"budget: {runs_per_day: 1}":               "move it under `defaults:`",
		"defaults: {budget: {cost_per_day: 0}}":   "a cent or more",
		"defaults: {budget: {runs_per_day: 0}}":   "from 1 to",
		"defaults: {limits: {cost: 0.001}}":       "a cent or more",
		"defaults: {limits: {ci_repairs: -1}}":    "from 0 to 100",
		"defaults: {limits: {ci_repairs: 101}}":   "from 0 to 100",
		"installation_budget: {open_pull: 1}":     `did you mean "open_pulls"?`,
		"installation_budget: {cost_per_day: €5}": "US dollars",
	} {
		_, err := Parse("policy.yml", []byte(source))
		wantError(t, source, err, "policy.yml:1: ", want)
	}
}

// In braces, YAML ends the value at the comma.
func TestGroupedAmountInBracesIsNotReadAsItsFirstGroup(t *testing.T) {
	for _, around := range []string{"installation_budget: {cost_per_day: %s}", "prices: {compatible/a: {input: 1, output: %s}}"} {
		source := fmt.Sprintf(around, "$1,500")
		_, err := Parse("policy.yml", []byte(source))
		wantError(t, source, err, `unknown key "500"`)
	}
}
