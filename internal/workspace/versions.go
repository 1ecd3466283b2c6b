package workspace

import (
	"os"
	"path/filepath"
	"strings"
)

// keptVersions leaves room for a few base branches, and for rounds on pull requests with an older base.
const keptVersions = 4

// versionName names one version of something that the base's later commits replace: a cache, a submodule, LFS files.
func versionName(kind, series, version string) string {
	return kind + "-" + digest(series) + "." + digest(version)
}

// dropSuperseded removes all but the most recently used versions of each series, and a repository's folder once it is empty.
func (s *Store) dropSuperseded(repoDir string) {
	paths := children(repoDir)
	if len(paths) == 0 {
		_ = s.guarded(func() error { return os.Remove(repoDir) }) // It fails if something has just been kept there.
	}
	versions := map[string][]string{}
	for _, path := range paths {
		series, _, _ := strings.Cut(filepath.Base(path), ".")
		versions[series] = append(versions[series], path)
	}
	for _, paths := range versions {
		if len(paths) > keptVersions {
			for _, old := range newestFirst(paths)[keptVersions:] {
				s.evict(old)
			}
		}
	}
}
