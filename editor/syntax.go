package editor

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"io"
	"path"
	"strings"

	"go.yaml.in/yaml/v4"
)

// maxParsedBytes keeps syntax checks quick and small; larger files are not checked.
const maxParsedBytes = 1 << 20

// newSyntaxError warns of a syntax error that the model made. A file that never
// parsed, such as a template or JSON with comments, gives no warning.
func newSyntaxError(file target, before, after []byte) string {
	err := parse(file.Path, after)
	if err == nil {
		return ""
	}
	if original, ok := file.tree.original(file.Path); ok && parse(file.Path, original) != nil && parse(file.Path, before) != nil {
		return ""
	}
	return fmt.Sprintf("The change was made, but the file now has a syntax error: %s\n", cut(err.Error(), maxLineBytes))
}

func parse(name string, content []byte) error {
	if len(content) > maxParsedBytes {
		return nil
	}
	content = bytes.TrimPrefix(textOf(content), []byte(byteOrderMark))
	switch strings.ToLower(path.Ext(name)) {
	case ".go":
		_, err := parser.ParseFile(token.NewFileSet(), path.Base(name), content, parser.SkipObjectResolution)
		return err
	case ".json":
		err := json.Unmarshal(content, new(json.RawMessage))
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return fmt.Errorf("line %d: %w", 1+bytes.Count(content[:max(syntax.Offset-1, 0)], []byte("\n")), err)
		}
		return err
	case ".yml", ".yaml":
		// Decoding into nodes leaves aliases unexpanded, so a small file can't grow huge.
		for decoder := yaml.NewDecoder(bytes.NewReader(content)); ; {
			if err := decoder.Decode(new(yaml.Node)); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
		}
	}
	return nil
}
