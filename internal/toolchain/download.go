package toolchain

import (
	"embed"
	"runtime"
	"strings"
)

// Fetched holds the toolchains that were downloaded for a repository, read-only, each in a folder of its own.
const Fetched = "/toolchains"

// Download is a command that fetches a toolchain into Dir, and points the link `current` there at it. It needs no file of the repository.
type Download struct {
	Dir       string
	Argv, Env []string
	Hosts     []string
	// Setting is the key under `registries` that names its mirror.
	Setting string

	// sources are the folders in the toolchain that the model may read.
	sources []string
}

//go:embed fetch/*.sh
var fetchScripts embed.FS

// DownloadScripts returns the files that a Download expects in the folder Tools, by name.
func DownloadScripts() map[string]string {
	files := map[string]string{}
	scripts, _ := fetchScripts.ReadDir("fetch")
	for _, script := range scripts {
		content, _ := fetchScripts.ReadFile("fetch/" + script.Name())
		files[script.Name()] = string(content)
	}
	return files
}

func newDownload(name, setting string, args ...string) *Download {
	return &Download{Dir: Fetched + "/" + name, Setting: setting, Argv: append([]string{"sh", Tools + "/" + name + ".sh"}, args...)}
}

// Serve reports whether the operator has named a mirror for the download.
func (m Mirrors) Serve(d *Download) bool {
	return map[string]string{"go_proxy": m.GoProxy, "node": m.Node, "python": m.Python, "rustup": m.Rustup}[d.Setting] != ""
}

// from is useRegistry for a download.
func (d *Download) from(mirror, public string, further ...string) string {
	var reach Project
	address := reach.useRegistry(mirror, public, further...)
	d.Hosts = append(d.Hosts, reach.Hosts...)
	return strings.TrimSuffix(address, "/")
}

// processor picks an ecosystem's name for this machine's.
func processor(amd64, arm64 string) string {
	if runtime.GOARCH == "arm64" {
		return arm64
	}
	return amd64
}
