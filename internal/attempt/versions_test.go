package attempt_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"golang.org/x/mod/sumdb"
	"golang.org/x/mod/sumdb/dirhash"
	"golang.org/x/mod/sumdb/note"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/toolchain"
)

func executables(content files) fstest.MapFS {
	tree := fstest.MapFS{}
	for name, text := range content {
		tree[name] = &fstest.MapFile{Data: []byte(text), Mode: 0o755}
	}
	return tree
}

func tarball(content files) string {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipper)
	for name, text := range content {
		must(0, archive.WriteHeader(&tar.Header{Name: name, Mode: 0o755, Size: int64(len(text))}))
		must(io.WriteString(archive, text))
	}
	must(0, errors.Join(archive.Close(), zipper.Close()))
	return packed.String()
}

func checksum(content string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(content))) }

// toolchainMirror serves files, and counts the requests.
func toolchainMirror(t *testing.T, content files) (url string, requests *atomic.Int32) {
	requests = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		http.FileServerFS(executables(content)).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL, requests
}

// checkedBy is a repository whose one test is a shell command.
func checkedBy(script string) files {
	return files{".github/draftproof.yml": fmt.Sprintf("setup: none\ntest: [sh, -ec, %q]\n", script), "a.sh": "old\n"}
}

var anEdit = files{"a.sh": "new\n"}

func refusedUnasked(t *testing.T, outcome attempt.Outcome, sent string, texts ...string) {
	t.Helper()
	said := outcome.Reason + outcome.Remedy + outcome.Output
	for _, text := range texts {
		if outcome.Kind != attempt.Refused || sent != "" || !strings.Contains(said, text) {
			t.Errorf("want a refusal with %q before any request, got %s after %d bytes: %s", text, outcome.Kind, len(sent), said)
		}
	}
}

// nodeDist is laid out as nodejs.org/dist is. Each release's node only says its version.
func nodeDist(versions ...string) files {
	dist := files{"index.tab": "version\tdate\tfiles\tnpm\tv8\tuv\tzlib\topenssl\tmodules\tlts\tsecurity\n"}
	for _, version := range versions {
		name := "node-" + version + "-linux-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
		packed := tarball(files{name + "/bin/node": "#!/bin/sh\necho " + version + "\n"})
		dist[version+"/"+name+".tar.gz"], dist[version+"/SHASUMS256.txt"] = packed, checksum(packed)+"  "+name+".tar.gz\n"
		dist["index.tab"] += version + strings.Repeat("\t-", 8) + "\tZinc\tfalse\n"
	}
	return dist
}

func withNodeMirror(t *testing.T, dist files) (rules policy.Rules, requests *atomic.Int32) {
	rules = defaults()
	rules.Registries.Node, requests = toolchainMirror(t, dist)
	return rules, requests
}

func TestAPinnedNodeIsFetchedOnceAndIsReadOnly(t *testing.T) {
	rules, requests := withNodeMirror(t, nodeDist("v91.0.0", "v9.2.0", "v9.1.0"))
	base := checkedBy(`[ "$( node )" = v9.2.0 ]; ! touch /toolchains/node/current/bin/node`).with(files{".nvmrc": "9\n"})
	outcome, _ := try(t, rules, base, anEdit)
	expect(t, outcome, proof.Passing, "OtherVersions:[]")

	before := requests.Load()
	outcome, _ = try(t, rules, base.with(checkedBy(`[ "$( node )" != v91.0.0 ]`)), anEdit)
	expect(t, outcome, proof.Passing)
	if requests.Load() != before {
		t.Error("another set-up fetched it again")
	}
	outcome, _ = try(t, rules, checkedBy(`[ "$( node )" = v91.0.0 ]`).with(files{".nvmrc": "lts/zinc\n"}), anEdit)
	expect(t, outcome, proof.Passing)
}

func TestANodeThatFailsItsChecksumIsRefused(t *testing.T) {
	dist := nodeDist("v9.2.0")
	dist["v9.2.0/SHASUMS256.txt"] = checksum("other") + dist["v9.2.0/SHASUMS256.txt"][64:]
	rules, _ := withNodeMirror(t, dist)
	outcome, sent := try(t, rules, checkedBy("node --version").with(files{".nvmrc": "9.2.0"}), anEdit)
	refusedUnasked(t, outcome, sent, "`.nvmrc` pins Node 9.2.0, and the sandbox has ", "`registries.node`", "FAILED")
}

func TestAnInstalledVersionCostsNothingAndStandsInForAnotherPatch(t *testing.T) {
	rules, requests := withNodeMirror(t, files{})
	workshop := shared
	workshop.Installs = func() []toolchain.Install { return []toolchain.Install{{Program: "node", Version: "v9.2.5"}} }
	for _, c := range []struct {
		pin, says string
		requests  int32
	}{{"9.2", "OtherVersions:[]", 0}, {"9.2.1", "Node 9.2.1, which .nvmrc pins and which could not be fetched (9.2.5 ran in its place)", 1}} {
		outcome, _ := tryIn(t, workshop, func(record.Action) {}, rules, checkedBy(": node").with(files{".nvmrc": c.pin}), anEdit)
		expect(t, outcome, proof.Passing, c.says)
		if requests.Load() != c.requests {
			t.Errorf("%s: %d requests", c.pin, requests.Load())
		}
	}
}

func TestEachProjectHasItsOwnPinWhichBlocksOnlyItsChanges(t *testing.T) {
	rules, _ := withNodeMirror(t, nodeDist("v9.2.0", "v8.0.0"))
	base := files{
		".github/draftproof.yml": "projects:\n- {dir: a, test: [sh, -c, 'node | grep v9']}\n- {dir: b, test: [sh, -c, 'node | grep v8']}\n",
		".nvmrc":                 "9", "a/a.sh": "old\n", "b/.nvmrc": "8", "b/b.sh": "old\n",
	}
	edits := files{"a/a.sh": "new\n", "b/b.sh": "new\n"}
	outcome, _ := try(t, rules, base, edits)
	expect(t, outcome, proof.Passing)

	firstUnmet := base.with(files{".nvmrc": "7"})
	outcome, _ = try(t, rules, firstUnmet, files{"b/b.sh": "new\n"})
	expect(t, outcome, proof.Passing)
	outcome, _ = try(t, rules, base.with(files{"b/.nvmrc": "7"}), edits)
	if outcome.Kind != attempt.Refused || !strings.Contains(outcome.Reason, "Project `b`: `b/.nvmrc` pins Node 7") {
		t.Errorf("a change that needs the project is %s: %s", outcome.Kind, outcome.Reason)
	}
	outcome, sent := try(t, rules, firstUnmet.with(files{"b/.nvmrc": "7"}), edits)
	refusedUnasked(t, outcome, sent, "Project `a`: `.nvmrc` pins Node 7", "lists no release for 7", "from the mirror under `registries.node`")
}

func TestAPinnedGoComesThroughTheModuleProxy(t *testing.T) {
	version := "v0.0.1-go1.999.0.linux-" + runtime.GOARCH
	root := "golang.org/toolchain@" + version
	content := files{
		root + "/bin/go": "#!/bin/sh\n[ $1 = env ] && dirname $(dirname $0) || echo go1.999.0\n", root + "/bin/gofmt": "",
		root + "/pkg/tool/compile": "", root + "/lib/time/README": "", root + "/src/fmt/print.go": "package fmt // of the future\n",
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	var names []string
	for name, text := range content {
		names = append(names, name)
		must(io.WriteString(must(archive.Create(name)), text))
	}
	must(0, archive.Close())
	sum := must(dirhash.Hash1(names, func(name string) (io.ReadCloser, error) { return executables(content).Open(name) }))
	signer, verifier, err := note.GenerateKey(rand.Reader, "sums.example")
	must(0, err)
	sums := httptest.NewServer(sumdb.NewServer(sumdb.NewTestServer(signer, func(path, version string) ([]byte, error) {
		return fmt.Appendf(nil, "%s %s %s\n", path, version, sum), nil
	})))
	defer sums.Close()

	rules := defaults()
	rules.Registries.GoProxy, _ = toolchainMirror(t, files{"golang.org/toolchain/@v/" + version + ".zip": packed.String()})
	rules.Registries.GoSumDB = verifier + " " + sums.URL
	base := checkedBy("go version | grep go1.999.0").with(files{"go.mod": "module m\ngo 1.999\n"})
	outcome, sent := try(t, rules, base, anEdit, readCall("/toolchains/go/current/src/fmt/print.go"))
	expect(t, outcome, proof.Passing)
	if !strings.Contains(sent, "of the future") {
		t.Errorf("the model cannot read the fetched standard library: %s", sent)
	}

	outcome, _ = try(t, rules, base.with(checkedBy("go list -m")).with(files{"go.mod": "module m\ngo 1.21\ntoolchain go1.998.0\n"}), anEdit)
	expect(t, outcome, proof.Passing, "Go 1.998.0, which go.mod pins and which could not be fetched")
}

func readCall(path string) fakemodel.Call {
	return fakemodel.Call{Name: "read_file", Arguments: files{"path": path}}
}
