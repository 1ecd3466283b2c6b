package toolchain

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

var (
	rustError     = regexp.MustCompile(`(?m)^(\S+:\d+:\d+: )?error(\[\w+\])?: .*$`)
	rustElsewhere = regexp.MustCompile(`^(windows|target_os\s*=\s*"(windows|macos|ios|android|wasi|\w+bsd)"|target_\w+\s*=\s*"(wasm\w*|apple)")$`)
	rustNightly   = regexp.MustCompile(`(?m)^#!\[feature\(`)
)

// rustExtraBuilds covers what `cargo test` never compiles in the edited packages: benchmarks, and the code of features that are off.
func rustExtraBuilds(p Project, edits []Edit) (builds []ExtraBuild) {
	folders, elsewhere := map[string]bool{}, []string(nil)
	for _, edit := range edits {
		folder := rustPackageFolder(p, edit.Path)
		if !rustReaches(p, edit.Path) || strings.HasPrefix(edit.Path, path.Join(folder, "tests")+"/") {
			continue
		}
		if folders[folder] = true; edit.New != nil && slices.ContainsFunc(rustConditions(p, edits, folder, edit.Path), rustElsewhere.MatchString) {
			elsewhere = append(elsewhere, edit.Path)
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		builds = append(builds, rustBuildsOf(p, folder)...)
	}
	if elsewhere != nil {
		builds = append(builds, ExtraBuild{Files: elsewhere})
	}
	return builds
}

// rustBuildsOf lists the further builds that the package in a folder has.
func rustBuildsOf(p Project, folder string) (builds []ExtraBuild) {
	manifest := path.Join(folder, "Cargo.toml")
	add := func(flag, what string) {
		builds = append(builds, ExtraBuild{Files: []string{what}, Errors: rustError, Argv: []string{
			"cargo", "build", "--manifest-path", path.Join(Workspace, manifest), "--keep-going", "--quiet", "--message-format=short", flag,
		}})
	}
	content, _ := p.tree.Read(manifest)
	if off := rustFeaturesOff(content); off != nil && !slices.Contains(p.Test, "--all-features") {
		add("--all-features", "features "+strings.Join(off, ", "))
	}
	benches := filesBelow(p.tree, path.Join(folder, "benches"))
	needsNightly := func(file string) bool { content, _ := p.tree.Read(file); return rustNightly.Match(content) }
	if len(benches) > 0 && !slices.ContainsFunc(benches, needsNightly) {
		add("--benches", path.Join(folder, "benches"))
	}
	return builds
}

// rustWarmUp builds the dependencies of the features that are off into the cache, which spares each proof that work.
func rustWarmUp(p Project) [][]string {
	hasMore := func(manifest string) bool {
		content, _ := p.tree.Read(manifest)
		return p.Holds(manifest) && rustReaches(p, manifest) && rustFeaturesOff(content) != nil
	}
	if !slices.ContainsFunc(p.filesNamed("Cargo.toml"), hasMore) {
		return nil
	}
	// Features may need another compiler, or exclude each other.
	return [][]string{{"sh", "-c", "timeout 60 cargo build --workspace --all-features --keep-going --quiet || true"}}
}

// rustFeaturesOff lists the features of a manifest that are off unless asked for.
func rustFeaturesOff(content []byte) []string {
	var manifest struct {
		Features     map[string][]string
		Dependencies map[string]any
	}
	_ = toml.Unmarshal(content, &manifest) // Cargo explains a manifest that is wrong.
	off := map[string]bool{}
	for feature := range manifest.Features {
		off[feature] = true
	}
	for name, dependency := range manifest.Dependencies {
		if table, _ := dependency.(map[string]any); table["optional"] == true {
			off[name] = true
		}
	}
	for on := []string{"default"}; len(on) > 0; on = on[1:] {
		if name, _, _ := strings.Cut(strings.TrimPrefix(on[0], "dep:"), "/"); off[name] {
			delete(off, name)
			on = append(on, manifest.Features[name]...)
		}
	}
	return slices.Sorted(maps.Keys(off))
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
