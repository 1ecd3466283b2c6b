package toolchain

import "testing"

func TestDataThatIsNamedAsATestGoesIntoTheRedTree(t *testing.T) {
	sorter := Project{Dir: ".", Test: []string{"go", "test", "./..."}, tree: Tree{Read: func(string) ([]byte, error) { return nil, nil }}}.Sorter()
	for file, want := range map[string]Role{
		"cli/test.yaml": TestFile, "parse_test.json": TestFile, "eval/tests.txt": TestFile,
		"cli/test.go": Source, "api.spec.yaml": Source, "latest.json": Source, "docs/test.md": Source,
	} {
		if got := sorter.Role(file, nil); got != want {
			t.Errorf("%s has role %d, want %d", file, got, want)
		}
	}
}
