// Package gittree describes a git tree and changes to it. The editor makes
// changes, the workspace hashes them and the App sends them, all in these terms.
package gittree

import "bytes"

// Mode is a git file mode, spelled as git and GitHub spell it.
type Mode string

// The modes that a tree's leaves can have.
const (
	Regular    Mode = "100644"
	Executable Mode = "100755"
	Symlink    Mode = "120000"
	Submodule  Mode = "160000"
)

// Entry is one leaf of a tree. Path is relative to the root, with slashes.
type Entry struct {
	Path string
	Mode Mode
	Blob string
	Size int64
}

// Change is the new state of one path. A symlink's content is its target, and a submodule's is its commit id.
type Change struct {
	Path    string `json:"path"`
	Mode    Mode   `json:"mode,omitempty"`
	Content []byte `json:"content,omitempty"`
	Deleted bool   `json:"deleted,omitempty"`
	// Digest stands in for Content while that is stored apart.
	Digest string `json:"digest,omitempty"`
}

// Equal reports whether two changes leave their path the same.
func (c Change) Equal(other Change) bool {
	return c.Path == other.Path && c.Mode == other.Mode && c.Deleted == other.Deleted && bytes.Equal(c.Content, other.Content)
}
