package toolchain

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// all lists a program's installs, the default first.
func (m Machine) all(program string) []Install {
	return slices.DeleteFunc(slices.Clone(m.Installs), func(i Install) bool { return i.Program != program })
}

// InUse lists the installs that commands see: not the versions that only wait for a pin.
func (m Machine) InUse() []Install {
	return slices.DeleteFunc(slices.Clone(m.Installs), func(i Install) bool { return i.spare })
}

// locateAll finds a language's default programs, and then their other versions: in each of the
// operator's folders, on PATH, and in the version manager that holds one of those.
func (l *language) locateAll(find finder) []Install {
	installs := l.locate(find)
	var spares []Install
	program := l.versioned.programs[0]
	if first := find.lookUp(program); len(find.folders) > 0 && first != "" {
		asked := []string{first}
		for i := range find.folders {
			later := finder{ctx: find.ctx, folders: find.folders[i+1:]}
			if file := later.lookUp(program); file != "" && !slices.Contains(asked, file) {
				asked, spares = append(asked, file), append(spares, l.locate(later)...)
			}
		}
	}
	for _, install := range slices.Concat(installs, spares) {
		spares = append(spares, managedBeside(install)...)
	}
	for _, spare := range spares {
		if spare.Program == program && !slices.ContainsFunc(installs, func(i Install) bool { return i.Program == program && i.Dir == spare.Dir }) {
			spare.spare = true
			installs = append(installs, spare)
		}
	}
	for i := range installs {
		installs[i].language = l.name
	}
	return installs
}

var (
	// managerFolder is where pyenv, nvm, rustup, asdf and mise keep versions side by side.
	managerFolder = regexp.MustCompile(`/(\.?pyenv/versions|versions/node|\.?rustup/toolchains|installs/(python|node|nodejs))$`)
	// managedName leaves out virtual environments, and Pythons too old for the launcher.
	managedName = regexp.MustCompile(`^(v?\d\d+\.\d+\.\d+|3\.([7-9]|\d\d)\.\d+|1\.\d+\.\d+-\w+-unknown-linux-gnu|(nightly|beta)-.*-linux-gnu)$`)
)

// managedBeside reads versions from the folders' names, since starting each would slow every start.
func managedBeside(install Install) (beside []Install) {
	parent := filepath.Dir(install.Dir)
	if !managerFolder.MatchString(parent) {
		return nil
	}
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if !managedName.MatchString(entry.Name()) {
			continue
		}
		other := Install{Program: install.Program, Dir: filepath.Join(parent, entry.Name()), Version: entry.Name()}
		switch install.Program {
		case "python3":
			other.Sources = []string{filepath.Join(other.Dir, "lib/python"+firstNumbers(other.Version, 2))}
		case "cargo":
			// A channel's folder is named for no version, and is updated in place.
			manifest, _ := os.ReadFile(filepath.Join(other.Dir, "lib/rustlib/multirust-channel-manifest.toml"))
			other = rustInstall(nil, other.Dir, jvmMatch(`\[pkg\.rustc\]\nversion = "(.+)"`, string(manifest)))
		}
		if other.Version != "" {
			beside = append(beside, other)
		}
	}
	return beside
}
