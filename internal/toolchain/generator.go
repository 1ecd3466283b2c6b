package toolchain

// Generator is a command, run in the project's folder, that derives files from others.
type Generator struct {
	Run     []string
	Outputs []string
	// IsOutput takes a path from the repository's root.
	IsOutput func(file string) bool
}
