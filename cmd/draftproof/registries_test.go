package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha512"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const registryToken = "registry-token-0123456789"

// privateRegistry has one package each for go, npm and pip. It is https, and quotes a credential that it refuses.
func privateRegistry(w *world) (address, caFile string) {
	zipped := func(files map[string]string) string {
		var out bytes.Buffer
		archive := zip.NewWriter(&out)
		for name, content := range files {
			file, err := archive.Create(name)
			w.must(err)
			fmt.Fprint(file, content)
		}
		w.must(archive.Close())
		return out.String()
	}
	var tarball bytes.Buffer
	packed := gzip.NewWriter(&tarball)
	archive, manifest := tar.NewWriter(packed), `{"name": "@octo-org/rates", "version": "1.0.0"}`
	w.must(archive.WriteHeader(&tar.Header{Name: "package/package.json", Mode: 0o644, Size: int64(len(manifest))}))
	fmt.Fprint(archive, manifest)
	w.must(archive.Close())
	w.must(packed.Close())
	integrity := sha512.Sum512(tarball.Bytes())

	server := httptest.NewUnstartedServer(nil)
	address = "https://" + server.Listener.Addr().String()
	const module, wheel = "example.com/octo-org/rates", "rates-1.0-py3-none-any.whl"
	pages := map[string]string{
		"/go/" + module + "/@v/v1.0.0.info": `{"Version": "v1.0.0"}`,
		"/go/" + module + "/@v/v1.0.0.mod":  "module " + module + "\n",
		"/go/" + module + "/@v/v1.0.0.zip":  zipped(map[string]string{module + "@v1.0.0/go.mod": "module " + module + "\n"}),
		"/npm/rates.tgz":                    tarball.String(),
		"/npm/@octo-org/rates": fmt.Sprintf(`{"name": "@octo-org/rates", "dist-tags": {"latest": "1.0.0"}, "versions": {"1.0.0": {"name": "@octo-org/rates",
			"version": "1.0.0", "dist": {"tarball": "%s/npm/rates.tgz", "integrity": "sha512-%s"}}}}`, address, base64.StdEncoding.EncodeToString(integrity[:])),
		"/pypi/simple/rates/": `<!DOCTYPE html><a href="../../` + wheel + `">` + wheel + `</a>`,
		"/pypi/" + wheel: zipped(map[string]string{
			"rates.py": "", "rates-1.0.dist-info/RECORD": "", "rates-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: rates\nVersion: 1.0\n",
			"rates-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
		}),
	}
	server.Config.Handler = http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		user, password, _ := r.BasicAuth()
		granted := r.Header.Get("Authorization") == "Bearer "+registryToken
		if strings.HasPrefix(r.URL.Path, "/pypi/") {
			granted = user == "robot" && password == registryToken
		}
		if !granted {
			http.Error(out, "refused "+r.Header.Get("Authorization"), http.StatusUnauthorized)
		} else if page, ok := pages[r.URL.Path]; ok {
			fmt.Fprint(out, page)
		} else {
			http.NotFound(out, r)
		}
	})
	server.StartTLS()
	w.t.Cleanup(server.Close)
	return address, w.file("ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
}

func TestGoNPMAndPipReadAPrivateRegistryWithoutSeeingItsToken(t *testing.T) {
	const expired = "expired-token-0123456789"
	w := newWorld(t, solve...)
	address, caFile := privateRegistry(w)
	w.withPolicy(fmt.Sprintf(`
repositories:
  octo-org/calculator:
    registries:
      ca_file: %[2]s
      go_proxy: %[1]s/public/go
      npm: %[1]s/public/npm
      pypi: %[1]s/pypi/simple
      private:
        - {url: %[1]s/go, token_file: %[3]s, go_modules: example.com/octo-org}
        - {url: %[1]s/npm/, token_file: %[3]s, npm_scopes: "@octo-org"}
        - {url: %[1]s/pypi, token_file: %[3]s, auth: basic, username: robot}
`, address, caFile, w.file("token", expired)))
	repo := w.newRepo(map[string]string{
		repoFile: `
setup:
  - go mod download example.com/octo-org/rates@v1.0.0
  - npm install --no-save @octo-org/rates
  - python3 -m pip install --target .python rates
test: [sh, -c, 'ls ~/go/pkg/mod/example.com/octo-org node_modules/@octo-org/rates .python/rates.py && sh test.sh']
`,
	})
	w.start()
	refusal := w.comment(w.label(repo))
	contains(t, refusal, "answered 401 to the token", "registries.private", "refused Bearer ****")

	w.file("token", "\uFEFF"+registryToken+"\r\n")
	w.label(repo)
	pull := w.draft(repo)

	seen := refusal + pull.Body + w.logs.String() + w.prompts() + w.value(`SELECT string_agg(detail::text, '') FROM audit_log`) +
		w.value(`SELECT string_agg(encode(content, 'escape'), '') FROM audit_content`)
	w.must(filepath.WalkDir(filepath.Join(w.dir, "data", "workspaces", "repos"), func(path string, entry fs.DirEntry, err error) error {
		if content, _ := os.ReadFile(path); err == nil && entry.Type().IsRegular() {
			lacks(t, string(content), registryToken, expired)
		}
		return nil
	}))
	lacks(t, seen, registryToken, expired, base64.StdEncoding.EncodeToString([]byte("robot:"+registryToken)))
}
