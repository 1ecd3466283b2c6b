package toolchain

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Image is a system other than the machine's, in which programs can only be asked from inside a sandbox.
type Image struct {
	Root      string
	Path, Env []string
	// Stamp changes when another image is unpacked at Root.
	Stamp string
	// Ask runs a program there and returns its output.
	Ask func(argv ...string) ([]byte, error)
	// Resolve gives the host's path for one inside.
	Resolve func(inside string) (string, error)
}

// Locate finds each language's programs on the image's PATH.
func (image *Image) Locate() []Install {
	found := make([][]Install, len(languages))
	var asking sync.WaitGroup
	for i, l := range languages {
		asking.Go(func() {
			for _, install := range l.locate(finder{image: image}) {
				install.language = l.name
				if install.Dir == "/usr" || install.Dir == "/usr/local" {
					install.Dir = ""
				}
				found[i] = append(found[i], install)
			}
		})
	}
	asking.Wait()
	return slices.Concat(found...)
}

// OnHost gives the path at which a file of the sandbox's system can be read, or "". A nil image is the host itself.
func (image *Image) OnHost(name string) string {
	if image != nil {
		name, _ = image.Resolve(name)
	}
	return name
}

// glob gives paths in the sandbox's system. Check each with OnHost.
func (image *Image) glob(pattern string) []string {
	root := ""
	if image != nil {
		root = image.Root
	}
	matches, _ := filepath.Glob(root + pattern)
	for i := range matches {
		matches[i] = strings.TrimPrefix(matches[i], root)
	}
	return matches
}

// Key tells images apart, and from the host.
func (image *Image) Key() [][]string {
	if image == nil {
		return nil
	}
	return [][]string{{image.Root, image.Stamp}, image.Path, image.Env}
}
