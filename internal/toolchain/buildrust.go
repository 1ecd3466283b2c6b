package toolchain

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

var (
	rustError     = regexp.MustCompile(`(?m)^(\S+:\d+:\d+: )?error(\[\w+\])?: .*$`)
	rustFeature   = regexp.MustCompile(`feature\s*=\s*"([^"]+)"`)
	rustElsewhere = regexp.MustCompile(`^(windows|target_os\s*=\s*"(windows|macos|ios|android|wasi|\w+bsd)"|target_\w+\s*=\s*"(wasm\w*|apple)")$`)
)

// rustExtraBuilds covers the files that `cargo test` never reads: benchmarks, and modules of a feature that is off.
func rustExtraBuilds(p Project, edits []Edit) (builds []ExtraBuild) {
	var benches, optional, elsewhere []string
	for _, edit := range edits {
		folder := rustPackageFolder(p, edit.Path)
		if edit.New == nil || !rustReaches(p, edit.Path) {
			continue
		}
		conditions := rustConditions(p, edits, folder, edit.Path)
		isOff := func(feature []string) bool { return !slices.Contains(rustDefaultFeatures(p, folder), feature[1]) }
		switch {
		case strings.HasPrefix(edit.Path, path.Join(folder, "benches")+"/"):
			benches = append(benches, edit.Path)
		case slices.ContainsFunc(conditions, rustElsewhere.MatchString):
			elsewhere = append(elsewhere, edit.Path)
		case slices.ContainsFunc(rustFeature.FindAllStringSubmatch(strings.Join(conditions, " "), -1), isOff):
			optional = append(optional, edit.Path)
		}
	}
	for _, build := range []ExtraBuild{{Argv: []string{"--benches"}, Files: benches}, {Argv: []string{"--all-features"}, Files: optional}} {
		if build.Files != nil {
			build.Argv = slices.Concat([]string{"cargo", "build", "--workspace", "--keep-going", "--quiet", "--message-format=short"}, build.Argv)
			build.Errors = rustError
			builds = append(builds, build)
		}
	}
	if elsewhere != nil {
		builds = append(builds, ExtraBuild{Files: elsewhere})
	}
	return builds
}

// rustConditions lists the `cfg` conditions on a file's module, and on those around it, as their parents declare them.
func rustConditions(p Project, edits []Edit, folder, file string) (conditions []string) {
	read := func(name string) []byte {
		if at := slices.IndexFunc(edits, func(e Edit) bool { return e.Path == name }); at >= 0 {
			return edits[at].New
		}
		content, _ := p.tree.Read(name)
		return content
	}
	source := path.Join(folder, "src")
	for module := strings.TrimSuffix(strings.TrimSuffix(file, ".rs"), "/mod"); strings.HasPrefix(module, source+"/"); module = path.Dir(module) {
		name := regexp.QuoteMeta(strings.ToValidUTF8(path.Base(module), ""))
		declaration := regexp.MustCompile(`#\[cfg\(([^\]]*)\)\]\s*(#\[[^\]]*\]\s*|//.*\n\s*)*(pub(\([^)]*\))? )?mod ` + name + `;`)
		for _, parent := range []string{".rs", "/mod.rs", "/lib.rs", "/main.rs"} {
			if match := declaration.FindSubmatch(read(path.Dir(module) + parent)); match != nil {
				conditions = append(conditions, string(match[1]))
			}
		}
	}
	return conditions
}

// rustDefaultFeatures lists the features of the package in a folder that are on unless turned off.
func rustDefaultFeatures(p Project, folder string) []string {
	var manifest struct{ Features map[string][]string }
	content, _ := p.tree.Read(path.Join(folder, "Cargo.toml"))
	_ = toml.Unmarshal(content, &manifest) // Cargo explains a manifest that is wrong.
	on := []string{"default"}
	for i := 0; i < len(on); i++ {
		for _, feature := range manifest.Features[on[i]] {
			if !slices.Contains(on, feature) {
				on = append(on, feature)
			}
		}
	}
	return on
}
