package toolchain

import "slices"

// Generator is a command, run in the project's folder, that derives files from others.
type Generator struct {
	Run     []string
	Outputs []string
	// IsOutput takes a path from the repository's root.
	IsOutput func(file string) bool
}

// Generates reports whether a file is a declared output of one of the project's generators.
func (p Project) Generates(file string) bool {
	return slices.ContainsFunc(p.Generate, func(g Generator) bool { return g.IsOutput(file) })
}
