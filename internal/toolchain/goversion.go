package toolchain

import (
	goversion "go/version"
	"regexp"
	"slices"
	"strings"
)

var goVersioned = &versioned{name: "Go", programs: []string{"go", "gofmt"}, tools: []string{"golang", "go"}, pin: goPin}

var goRelease = regexp.MustCompile(`^1\.\d{1,4}(\.\d{1,4}|(rc|beta)\d{1,2})?$`)

// goPin follows Go itself: the go line is the least version that builds the code, and the toolchain line the least that
// its authors prefer. Only .tool-versions asks for one release.
func goPin(p Project) (pin, bool) {
	least := ""
	read := func(_, text string) (found pin, _ bool) {
		for _, words := range pinLines(text) {
			if len(words) < 2 || words[0] != "go" && words[0] != "toolchain" {
				continue
			}
			version, _, _ := strings.Cut(strings.TrimPrefix(words[1], "go"), "-")
			if !goRelease.MatchString(version) {
				continue
			}
			if words[0] == "go" {
				least = version
			}
			if goAtLeast(version, found.version) {
				found.version = version
			}
		}
		return found, true
	}
	found, inWorkspace := p.nearestPin([]string{"go.work"}, read)
	if !inWorkspace {
		found, _ = p.nearestPin([]string{"go.mod"}, read)
	}
	preferred := found.version
	found.meets = func(i Install) bool { return goAtLeast(i.number(), preferred) }
	if exact, _ := p.listedPin(nil, []string{"golang", "go"}, numberedPin); exact.meets != nil && goAtLeast(exact.version, preferred) {
		found = exact
	}
	// Go keeps its promise of compatibility, so whatever builds the code may stand in.
	found.near = func(i Install) bool { return goAtLeast(i.number(), least) }

	release := found.version
	if goversion.Lang("go"+release) == "go"+release && goAtLeast(release, "1.21") {
		release += ".0"
	}
	found.download = newDownload("go", "go_proxy", release)
	settings := Project{Machine: p.Machine}
	prepareGo(&settings)
	found.download.Env, found.download.Hosts, found.download.sources = slices.Concat(settings.Env, settings.SetupEnv), settings.Hosts, []string{"src"}
	return found, found.version != ""
}

func goAtLeast(version, least string) bool { return goversion.Compare("go"+version, "go"+least) >= 0 }
