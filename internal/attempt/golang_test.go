package attempt_test

import (
	"archive/zip"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/mod/sumdb/dirhash"

	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/record"
)

func goTests(bodies ...string) string {
	text := "package calc\n\nimport \"testing\"\n"
	for _, body := range bodies {
		name, code, _ := strings.Cut(body, ": ")
		text += fmt.Sprintf("\nfunc %s(t *testing.T) { %s }\n", name, code)
	}
	return text
}

const (
	subtracts = "package calc\n\nfunc Add(a, b int) int { return a - b }\n"
	adds      = "package calc\n\nfunc Add(a, b int) int { return a + b }\n"
	oldTest   = "TestZero: if Add(2, 0) != 2 { t.Fail() }"
	newTest   = `TestSum: if got := Add(2, 3); got != 5 { t.Errorf("got %d", got) }`
)

var (
	goBase = files{"go.mod": "module example.com/calc\n\ngo 1.22\n", "calc.go": subtracts, "calc_test.go": goTests(oldTest)}
	goFix  = files{"calc.go": adds, "calc_test.go": goTests(oldTest, newTest)}
)

func TestGoProjectInAFolderWithAMirrorAndItsCA(t *testing.T) {
	t.Parallel()
	const module, manifest = "example.com/plus@v1.0.0", "module example.com/plus\n"
	archive := filepath.Join(t.TempDir(), "module.zip")
	file := must(os.Create(archive))
	zipped := zip.NewWriter(file)
	must(fmt.Fprint(must(zipped.Create(module+"/plus.go")), "package plus\n\nfunc Of(a, b int) int { return a + b }\n"))
	must(0, zipped.Close())
	must(0, file.Close())
	mirror := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch filepath.Ext(r.URL.Path) {
		case ".zip":
			http.ServeFile(w, r, archive)
		case ".mod":
			fmt.Fprint(w, manifest)
		default:
			fmt.Fprint(w, `{"Version": "v1.0.0"}`)
		}
	}))
	defer mirror.Close()
	rules := defaults()
	rules.Registries.GoProxy, rules.Registries.CAFile = mirror.URL, filepath.Join(t.TempDir(), "ca.pem")
	must(0, os.WriteFile(rules.Registries.CAFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: mirror.Certificate().Raw}), 0o600))

	manifestSum := must(dirhash.Hash1([]string{"go.mod"}, func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(manifest)), nil }))
	outcome, sent := try(t, rules, files{
		".github/draftproof.yml": "dir: api\n",
		"api/go.mod":             goBase["go.mod"] + "\nrequire example.com/plus v1.0.0\n",
		"api/go.sum":             fmt.Sprintf("example.com/plus v1.0.0 %s\nexample.com/plus v1.0.0/go.mod %s\n", must(dirhash.HashZip(archive, dirhash.Hash1)), manifestSum),
		"api/calc.go":            subtracts, "api/calc_test.go": goBase["calc_test.go"],
	}, files{
		"api/calc.go":      "package calc\n\nimport \"example.com/plus\"\n\nfunc Add(a, b int) int { return plus.Of(a, b) }\n",
		"api/calc_test.go": goFix["calc_test.go"],
	}, fakemodel.Call{Name: "read_file", Arguments: files{"path": "/home/sandbox/go/pkg/mod/" + module + "/plus.go"}})
	expect(t, outcome, proof.Proven, "Dir:api")
	if !strings.Contains(sent, "func Of(a, b int)") {
		t.Error("the model could not read the dependency's source")
	}
}

func TestRepeatsShareTheirCompilationAndNothingElse(t *testing.T) {
	t.Parallel()
	const leavesAMark = `package calc

import "os"

func init() {
	if Add(2, 1) != 3 {
		return // What the base leaves is kept.
	}
	cache, _ := os.UserCacheDir()
	if os.IsExist(os.Mkdir(cache+"/go-build/mark", 0o700)) {
		panic("an earlier run has left its mark")
	}
}
`
	var mu sync.Mutex
	compiled := map[string]int{}
	count := func(action record.Action) {
		mu.Lock()
		defer mu.Unlock()
		if action.Name == record.CommandRun && strings.Contains(string(action.Content), "calc.go") {
			compiled[action.Detail["for"].(string)]++
		}
	}
	base := goBase.with(files{".github/draftproof.yml": "test: go test -x ./...\n", "mark_test.go": leavesAMark})
	outcome, _ := tryIn(t, shared, count, defaults(), base, goFix)
	expect(t, outcome, proof.Proven, "Flaky:[]")
	if compiled["build"] != 2 || compiled["candidate"] != 1 || compiled["red tree"] != 0 {
		t.Errorf("compiled %v, want once for each of the two trees, and once for coverage", compiled)
	}
}

func TestAFlagOfTheTestsOwnDoesNotHideTheirPackage(t *testing.T) {
	t.Parallel()
	const takesAFlag = "package calc\n\nimport \"flag\"\n\nvar _ = flag.Bool(\"slow\", false, \"\")\n"
	base, fix := files{".github/draftproof.yml": "test: go test ./... -slow=true\n", "calc/flag_test.go": takesAFlag}, files{}
	for name, content := range goBase {
		if strings.HasSuffix(name, ".go") {
			name = "calc/" + name
		}
		base[name] = content
	}
	for name, content := range goFix {
		fix["calc/"+name] = content
	}
	outcome, _ := tryIn(t, shared, func(record.Action) {}, defaults(), base, fix)
	expect(t, outcome, proof.Proven, "Flaky:[]")
}
