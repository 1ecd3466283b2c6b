package proof

import (
	"testing"

	"github.com/draftproof/draftproof/internal/outline"
	"github.com/draftproof/draftproof/internal/toolchain"
)

func TestANewTestIsAboutTheFunctionsThatItCalls(t *testing.T) {
	const source = "function equal (a, b) { return a === b }\nfunction size () { return 1 }\nfunction parse (s) { return s }\n"
	tests := outline.Tests("a.test.js", []byte("test('parses', (t) => {\n  const size = 2\n  t.equal(uri.parse('a'), size)\n})\n"))
	tested := testedFunctions(tests, nil, toolchain.Lines{"a.js": {1: true, 2: true, 3: true}}, func(string) []byte { return []byte(source) })
	if len(tested) != 1 || tested[0].Name != "parse" {
		t.Errorf("got %+v", tested)
	}
}
