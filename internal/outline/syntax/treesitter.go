//go:build cgo

package syntax

import (
	"time"
	"unsafe"

	sitter "github.com/tree-sitter/go-tree-sitter"
	java "github.com/tree-sitter/tree-sitter-java/bindings/go"
	python "github.com/tree-sitter/tree-sitter-python/bindings/go"
	rust "github.com/tree-sitter/tree-sitter-rust/bindings/go"
	typescript "github.com/tree-sitter/tree-sitter-typescript/bindings/go"
)

const (
	maxTime  = 5 * time.Second
	maxDepth = 1000
	maxNodes = 500_000
	// The binding copies each piece of input that it is given, and keeps the copies until the parse ends.
	pieceSize = 4 << 10
)

var grammars = map[Grammar]func() unsafe.Pointer{
	Python: python.Language, TypeScript: typescript.LanguageTypescript, TSX: typescript.LanguageTSX, Rust: rust.Language, Java: java.Language,
}

// Parse returns the tree of content, or nil if it is too deep, too large or too slow to parse.
func Parse(grammar Grammar, content []byte) *Node {
	parser, language := sitter.NewParser(), sitter.NewLanguage(grammars[grammar]())
	defer parser.Close()
	if parser.SetLanguage(language) != nil {
		return nil
	}
	parser.SetTimeoutMicros(uint64(maxTime.Microseconds())) //nolint:staticcheck // The binding never frees the callback that replaces this.
	tree := parser.ParseWithOptions(func(at int, _ sitter.Point) []byte {
		return content[min(at, len(content)):min(at+pieceSize, len(content))]
	}, nil, nil)
	if tree == nil {
		return nil
	}
	defer tree.Close()
	top := tree.RootNode()
	if top.DescendantCount() > maxNodes {
		return nil
	}
	c := copier{cursor: top.Walk(), kinds: map[uint16]Node{}, fields: map[uint16]string{}}
	defer c.cursor.Close()
	root := c.copy(nil, 0)
	if root != nil {
		root.HasError = top.HasError()
	}
	return root
}

// copier remembers what it has learnt of each kind and field, since a call into C is slow.
type copier struct {
	cursor *sitter.TreeCursor
	kinds  map[uint16]Node
	fields map[uint16]string
}

func (c copier) copy(parent *Node, depth int) *Node {
	if depth > maxDepth {
		return nil
	}
	from := c.cursor.Node()
	kind, field := from.KindId(), c.cursor.FieldId()
	node, isKnown := c.kinds[kind]
	if !isKnown {
		node = Node{Kind: from.Kind(), IsNamed: from.IsNamed()}
		node.IsComment = node.Is("comment", "line_comment", "block_comment", "html_comment", "line_continuation", "hash_bang_line", "shebang")
		c.kinds[kind] = node
	}
	if node.Field, isKnown = c.fields[field]; !isKnown {
		node.Field = c.cursor.FieldName()
		c.fields[field] = node.Field
	}
	node.Start, node.End, node.Parent = int(from.StartByte()), int(from.EndByte()), parent
	if !c.cursor.GotoFirstChild() {
		return &node
	}
	for more := true; more; more = c.cursor.GotoNextSibling() {
		child := c.copy(&node, depth+1)
		if child == nil {
			return nil
		}
		node.Children = append(node.Children, child)
	}
	c.cursor.GotoParent()
	return &node
}
