package redact

import "testing"

// Patterns are compiled only when needed, so a new gitleaks release is checked here.
func TestEveryRuleCanRun(t *testing.T) {
	if n := len(rules()); n < 100 || n > 180 {
		t.Errorf("%d rules are in use: check that the format and the choice of rules still fit", n)
	}
	for _, rule := range rules() {
		if len(rule.Keywords) == 0 {
			t.Errorf("%s has no keyword, so it never runs", rule.ID)
		}
		rule.compiled.Do(rule.compile)
	}
}
