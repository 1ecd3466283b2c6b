//go:build toolchains

package attempt_test

import "testing"

func TestToolchainsReportSkipsForDocker(t *testing.T) {
	const skips = `import unittest

class T(unittest.TestCase):
    def test_passes(self): pass
    @unittest.skip("Docker is off")
    def test_store(self): pass
    @unittest.skip("slow")
    def test_slow(self): pass
`
	for name, base := range map[string]files{
		"pytest":   {"requirements.txt": "pytest\n", "test_a.py": skips, ".github/draftproof.yml": "test: python -m pytest"},
		"unittest": {"requirements.txt": "\n", "test_a.py": skips, ".github/draftproof.yml": "test: python -m unittest"},
		"node": {
			"package.json": `{"scripts": {"test": "node --test"}}`,
			"a.test.js":    `const t = require("node:test"); t("passes", () => {}); t("store", {skip: "Docker is off"}, () => {}); t("slow", {skip: true}, () => {});`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			outcome, _ := try(t, defaults(), base, files{"data.json": "1"})
			if p := outcome.Proof; p == nil || len(p.NeedDocker) != 1 || p.After.Skipped != 1 {
				t.Errorf("got %+v with %+v", outcome, p)
			}
		})
	}
}
