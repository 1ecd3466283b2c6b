package toolchain

import (
	"bytes"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/draftproof/draftproof/internal/outline"
)

var (
	rustError     = regexp.MustCompile(`(?m)^(\S+:\d+:\d+: )?error(\[\w+\])?: .*$`)
	rustElsewhere = regexp.MustCompile(`^(windows|target_os\s*=\s*"(windows|macos|ios|android|wasi|\w+bsd)"|target_\w+\s*=\s*"(wasm\w*|apple)")$`)
	rustUnstable  = regexp.MustCompile(`#!\[cfg_attr\(\s*feature\s*=\s*"([^"]+)",\s*feature\(`)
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
	add := func(what string, flags ...string) {
		argv := []string{"cargo", "build", "-q", "--keep-going", "--message-format=short"}
		if folder != p.Dir {
			argv = append(argv, "--manifest-path", strings.TrimPrefix(manifest, p.Dir+"/"))
		}
		builds = append(builds, ExtraBuild{Files: []string{what}, Errors: rustError, Argv: append(argv, flags...)})
	}
	content, _ := p.tree.Read(manifest)
	off := rustFeaturesOff(content)
	// A feature that needs a nightly compiler would hide the errors of all the others.
	library, _ := p.tree.Read(path.Join(folder, "src/lib.rs"))
	for _, feature := range captures(rustUnstable, string(library)) {
		off = slices.DeleteFunc(off, func(name string) bool { return name == feature })
	}
	if len(off) > 0 && !slices.Contains(p.Test, "--all-features") {
		add("the features that are off", "--features="+strings.Join(off, ","))
	}
	benches := filesBelow(p.tree, path.Join(folder, "benches"))
	needsNightly := func(file string) bool { content, _ := p.tree.Read(file); return rustNightly.Match(content) }
	if len(benches) > 0 && !slices.ContainsFunc(benches, needsNightly) {
		add(path.Join(folder, "benches"), "--benches")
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
	for name, dependency := range manifest.Dependencies {
		// An optional dependency is a feature too, unless one names it with "dep:".
		if table, _ := dependency.(map[string]any); table["optional"] == true && !bytes.Contains(content, []byte(`"dep:`+name+`"`)) {
			off[name] = true
		}
	}
	for feature := range manifest.Features {
		off[feature] = true
	}
	for on := []string{"default"}; len(on) > 0; on = on[1:] {
		if name, _, _ := strings.Cut(on[0], "/"); off[name] {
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
		for _, extension := range []string{".rs", "/mod.rs", "/lib.rs", "/main.rs"} {
			parent := path.Dir(module) + extension
			for _, declared := range outline.Modules(parent, read(parent)) {
				if declared.Name == path.Base(module) {
					conditions = append(conditions, declared.Conditions...)
					break
				}
			}
		}
	}
	return conditions
}
