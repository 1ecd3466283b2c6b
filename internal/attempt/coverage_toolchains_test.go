//go:build toolchains

package attempt_test

import (
	"testing"

	"github.com/draftproof/draftproof/internal/proof"
)

func TestToolchainsCoverageOfTypeScript(t *testing.T) {
	t.Parallel()
	const head = "interface Limits {\n  most: number;\n}\nconst limits: Limits = { most: 99 };\nexport function add(a: number, b: number): number {\n"
	const guarded = head + "  if (a > limits.most) {\n    return limits.most;\n  }\n  return a + b;\n}\nexport function idle(): number {\n  return 1;\n}\n"
	const nodeTest = "import { test } from 'node:test';\n"
	cases := map[string]coverageCase{}
	for name, c := range map[string]struct{ script, packages, imports, more string }{
		"Jest's workers":     {"jest -w2 --no-cache", `"jest": "30.0.5", "ts-jest": "29.4.1"`, "", `, "jest": {"preset": "ts-jest", "workerIdleMemoryLimit": "1GB"}`},
		"Vitest's processes": {"vitest", `"vitest": "3.2.4", "vite": "6.3.5"`, "import { test } from 'vitest';\n", ""},
		"Vitest's threads":   {"vitest --pool=threads", `"vitest": "3.2.4", "vite": "6.3.5"`, "import { test } from 'vitest';\n", ""},
		"Mocha and ts-node":  {"mocha -r ts-node/register --parallel --jobs=2 calc.test.ts", `"mocha": "11.7.1", "ts-node": "10.9.2"`, "import { it as test } from 'mocha';\n", ""},
		"tsx":                {"tsx --test *.test.ts", `"tsx": "4.20.3"`, nodeTest, ""},
		"AVA and tsc":        {"tsc && ava dist/*.test.js", `"ava": "6.4.1"`, "import test from 'ava';\n", `, "ava": {"failWithoutAssertions": false}`},
		"tap and tsc":        {"tsc && tap dist/*.test.js", `"tap": "16.3.10"`, "import { test } from 'tap';\n", ""},
	} {
		zero := "// @ts-nocheck\n" + c.imports + "import assert from 'node:assert';\nimport { add } from './calc';\ntest('zero', async () => assert.equal(add(2, 0), 2));\n"
		cases[name] = coverageCase{
			files{
				"package.json":  `{"scripts": {"test": "` + c.script + `"}, "devDependencies": {"typescript": "5.9.2", ` + c.packages + `}` + c.more + `}`,
				"tsconfig.json": `{"compilerOptions": {"module": "commonjs", "target": "es2022", "esModuleInterop": true, "sourceMap": true, "outDir": "dist", "types": [], "noCheck": true}}`,
				"calc.ts":       head + "  return a - b;\n}\n", "calc.test.ts": zero,
			},
			files{"calc.ts": guarded, "calc.test.ts": zero + "test('sum', async () => assert.equal(add(2, 3), 5));\n"},
			proof.Proven, "[{calc.ts [6 9] [7 11 12] }]",
		}
	}
	checkCoverage(t, cases)
}
