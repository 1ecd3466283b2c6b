package toolchain

import (
	"cmp"
	"maps"
	"path"
	"slices"
)

// Detect recognises the project in dir. Without a dir, it picks the one that holds the most source files.
func Detect(tree Tree, dir string, machine Machine) Project {
	chosen, dir := choose(tree, dir)
	return detectAs(tree, chosen, dir, machine)
}

func detectAs(tree Tree, chosen *language, dir string, machine Machine) Project {
	project := Project{Machine: machine, tree: tree, Files: map[string]string{}}
	project.language, project.Dir = chosen, dir
	for _, l := range languages {
		l.prepare(&project)
	}
	if project.language != nil {
		project.Language = project.language.name
		project.language.detect(&project)
	}
	return project
}

func choose(tree Tree, dir string) (*language, string) {
	var best *language
	bestDir, most := cmp.Or(dir, "."), 0
	for _, l := range languages {
		sources := map[string]int{}
		for _, file := range tree.Files {
			if folder := path.Dir(file); slices.Contains(l.manifests, path.Base(file)) && (folder == dir || dir == "" && !isAside(file)) {
				sources[folder] = 1
			}
		}
		if len(sources) == 0 {
			continue
		}
		for _, file := range tree.Files {
			if !slices.Contains(l.extensions, path.Ext(file)) || dir == "" && isAside(file) {
				continue
			}
			for folder := file; folder != "."; {
				if folder = path.Dir(folder); sources[folder] > 0 {
					sources[folder]++
				}
			}
		}
		// A folder sorts before those inside it, and so wins a tie.
		for _, folder := range slices.SortedFunc(maps.Keys(sources), func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }) {
			if sources[folder] > most {
				best, bestDir, most = l, folder, sources[folder]
			}
		}
	}
	return best, bestDir
}

// Harness returns how to read the project's test command, or nil if only its exit status is known.
func (p Project) Harness() *Harness {
	if len(p.JUnit) > 0 {
		return junitHarness(p)
	}
	harness, _ := p.recognise()
	return harness
}

// recognise asks the project's own language first; a repository's file can name another's runner.
func (p Project) recognise() (*Harness, *language) {
	for _, l := range slices.Concat([]*language{p.language}, languages) {
		if l != nil && len(p.Test) > 0 {
			if harness := l.harness(p); harness != nil {
				return harness, l
			}
		}
	}
	return nil, p.language
}
