// Package syntax parses source with tree-sitter, and copies the tree into plain Go values. It holds all of the program's cgo.
package syntax

import (
	"iter"
	"slices"
)

// Grammar is a language that tree-sitter reads.
type Grammar int

// The grammars. TSX also reads JavaScript and JSX.
const (
	Python Grammar = iota
	TypeScript
	TSX
	Rust
	Java
)

// Node is a part of a syntax tree. Its methods accept a nil node, so that calls can be chained.
type Node struct {
	// Kind is the grammar's name for the node, and Field is its parent's name for it.
	Kind, Field string
	// Start and End are offsets in bytes.
	Start, End int
	// IsNamed is false for keywords and punctuation. IsComment is true for whatever may stand between any two tokens.
	IsNamed, IsComment bool
	// HasError is set on the root of a tree that the parser had to repair.
	HasError bool
	Parent   *Node
	Children []*Node
}

// Is reports whether the node is of one of the kinds.
func (n *Node) Is(kinds ...string) bool { return n != nil && slices.Contains(kinds, n.Kind) }

// Get returns the first child in a field.
func (n *Node) Get(field string) *Node {
	return n.first(func(child *Node) bool { return child.Field == field })
}

// Child returns the first child of one of the kinds.
func (n *Node) Child(kinds ...string) *Node {
	return n.first(func(child *Node) bool { return child.Is(kinds...) })
}

// First returns the first of [Node.Parts].
func (n *Node) First() *Node { return n.first((*Node).isPart) }

// Parts returns the children that are not keywords, punctuation or comments.
func (n *Node) Parts() (parts []*Node) {
	if n == nil {
		return nil
	}
	for _, child := range n.Children {
		if child.isPart() {
			parts = append(parts, child)
		}
	}
	return parts
}

// Find yields the nodes of the given kinds, from this one down. It does not look inside a descendant of a kind in skip.
func (n *Node) Find(kinds, skip []string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		goesOn := true
		n.Walk(func(node *Node) bool {
			if goesOn && node.Is(kinds...) {
				goesOn = yield(node)
			}
			return goesOn && (node == n || !node.Is(skip...))
		})
	}
}

// Walk visits the node and, wherever visit returns true, the children too.
func (n *Node) Walk(visit func(*Node) bool) {
	if n != nil && visit(n) {
		for _, child := range n.Children {
			child.Walk(visit)
		}
	}
}

func (n *Node) isPart() bool { return n.IsNamed && !n.IsComment }

func (n *Node) first(matches func(*Node) bool) *Node {
	if n != nil {
		if at := slices.IndexFunc(n.Children, matches); at >= 0 {
			return n.Children[at]
		}
	}
	return nil
}
