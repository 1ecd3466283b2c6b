package inert

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
)

// Images lists the addresses of the images that the GitHub Markdown s shows, in order. Pass it what [Visible] returns.
func Images(s string) (addresses []string) {
	source := []byte(lineEnds.Replace(s))
	root, _ := parse(source)
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // The visitor never fails.
		if !entering {
			return ast.WalkContinue, nil
		}
		if image, ok := node.(*ast.Image); ok {
			addresses = append(addresses, html.UnescapeString(string(util.UnescapePunctuations(image.Destination))))
			// An image in another's description is not drawn.
			return ast.WalkSkipChildren, nil
		}
		var markup []byte
		for _, line := range rawHTML(node) {
			markup = append(markup, line.Value(source)...)
		}
		addresses = append(addresses, ImagesOfHTML(markup)...)
		return ast.WalkContinue, nil
	})
	return slices.DeleteFunc(addresses, func(address string) bool { return address == "" })
}

// ImagesOfHTML lists the address of each img element.
func ImagesOfHTML(page []byte) (addresses []string) {
	if len(page) == 0 {
		return nil
	}
	for tokens := html.NewTokenizer(bytes.NewReader(page)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		src := slices.IndexFunc(token.Attr, func(attribute html.Attribute) bool { return attribute.Key == "src" })
		if token.Data == "img" && src >= 0 {
			addresses = append(addresses, strings.TrimSpace(token.Attr[src].Val))
		}
	}
	return addresses
}
