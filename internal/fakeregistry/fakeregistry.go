// Package fakeregistry serves Go modules, npm packages and crates to the real package managers, for tests.
package fakeregistry

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
)

// Registry is a Go proxy at URL/go, an npm registry at URL/npm and a sparse index of crates at URL/cargo.
type Registry struct {
	URL string

	t     testing.TB
	mu    sync.Mutex
	files map[string][]byte
	// releases are npm's, by name and version.
	releases map[string]map[string]any
	requests int
}

// Start serves an empty registry until the test ends.
func Start(t testing.TB) *Registry {
	r := &Registry{t: t, files: map[string][]byte{}, releases: map[string]map[string]any{}}
	server := httptest.NewServer(r)
	t.Cleanup(server.Close)
	r.URL = server.URL
	r.put("/cargo/config.json", fmt.Appendf(nil, `{"dl": "%s/crates"}`, r.URL))
	return r
}

func (r *Registry) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	r.mu.Lock()
	content, found := r.files[request.URL.Path]
	r.requests++
	r.mu.Unlock()
	if !found {
		http.NotFound(w, request)
		return
	}
	_, _ = w.Write(content)
}

// Requests counts all that have come.
func (r *Registry) Requests() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.requests
}

// AddModule publishes a Go module. Its files must include go.mod.
func (r *Registry) AddModule(path, version string, files map[string]string) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, content := range files {
		file, err := archive.Create(path + "@" + version + "/" + name)
		r.must(err)
		_, err = io.WriteString(file, content)
		r.must(err)
	}
	r.must(archive.Close())
	at := "/go/" + path + "/@v/" + version
	r.put(at+".info", fmt.Appendf(nil, `{"Version": %q}`, version))
	r.put(at+".mod", []byte(files["go.mod"]))
	r.put(at+".zip", packed.Bytes())
}

// AddPackage publishes an npm package, whose name and version are in its package.json.
func (r *Registry) AddPackage(files map[string]string) {
	var release map[string]any
	r.must(json.Unmarshal([]byte(files["package.json"]), &release))
	name, version := fmt.Sprint(release["name"]), fmt.Sprint(release["version"])
	packed, at := r.tarball("package", files), fmt.Sprintf("/npm/%[1]s/-/%[1]s-%s.tgz", name, version)
	sum := sha512.Sum512(packed)
	release["dist"] = map[string]string{"tarball": r.URL + at, "integrity": "sha512-" + base64.StdEncoding.EncodeToString(sum[:])}
	if r.releases[name] == nil {
		r.releases[name] = map[string]any{}
	}
	r.releases[name][version] = release
	listing, err := json.Marshal(map[string]any{"name": name, "dist-tags": map[string]string{"latest": version}, "versions": r.releases[name]})
	r.must(err)
	r.put(at, packed)
	r.put("/npm/"+name, listing)
}

// AddCrate publishes a release of a crate that has no dependencies, and at least four letters to its name.
func (r *Registry) AddCrate(name, version, rustVersion string, files map[string]string) {
	packed := r.tarball(name+"-"+version, files)
	r.put("/crates/"+name+"/"+version+"/download", packed)
	r.mu.Lock()
	defer r.mu.Unlock()
	index := "/cargo/" + name[:2] + "/" + name[2:4] + "/" + name
	r.files[index] = fmt.Appendf(r.files[index], `{"name": %q, "vers": %q, "rust_version": %q, "deps": [], "cksum": "%x", "features": {}, "yanked": false}`+"\n",
		name, version, rustVersion, sha256.Sum256(packed))
}

func (r *Registry) tarball(folder string, files map[string]string) []byte {
	var packed bytes.Buffer
	compressed := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressed)
	for name, content := range files {
		r.must(archive.WriteHeader(&tar.Header{Name: folder + "/" + name, Mode: 0o644, Size: int64(len(content))}))
		_, err := io.WriteString(archive, content)
		r.must(err)
	}
	r.must(archive.Close())
	r.must(compressed.Close())
	return packed.Bytes()
}

func (r *Registry) put(path string, content []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.files[path] = content
}

func (r *Registry) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}
