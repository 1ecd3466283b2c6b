//go:build !cgo

package syntax

// Parse returns nil. A build without cgo is for a Mac or Windows, where no proof runs.
func Parse(Grammar, []byte) *Node { return nil }
