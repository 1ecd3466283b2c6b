package policy_test

import (
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/policy"
)

func TestHouseRulesThatCannotWorkAreExplained(t *testing.T) {
	for file, want := range map[string]string{
		"title_pattern: '^(?!WIP)'":                   "look-ahead",
		"title_pattern: '/^fix: /i'":                  "slashes",
		"title_pattern: " + strings.Repeat("a", 501):  "500 bytes",
		"labels: [" + strings.Repeat("a, ", 11) + "]": "10 labels",
		"labels: [" + strings.Repeat("a", 51) + "]":   "50 characters",
		"sign_off: maintainer":                        "true",
	} {
		if _, err := policy.ParseRepo("draftproof.yml", []byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s gave %v", file, err)
		}
	}
}
