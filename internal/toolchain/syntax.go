package toolchain

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

//go:embed syntax/parse.*
var syntaxScripts embed.FS

// Parser checks the syntax of files and runs none of them. For its Nth file, it writes the file N in
// [Reports]: empty if that parses, and else the error. It writes nothing for a file that it has no parser for.
type Parser struct {
	// Argv runs at the repository's root. It is nil for files of a language that has no parser.
	Argv  []string
	Files []string
	// Script is to be put in the folder that was given, under ScriptName.
	ScriptName string
	Script     []byte
}

// parsers are by extension: the interpreter, the script, and what tells the script the language.
var parsers = func() map[string][]string {
	all := map[string][]string{".py": {"python3", "-I", "parse.py"}}
	for _, extension := range nodeExtensions {
		all[extension] = []string{"node", "--experimental-vm-modules", "parse.cjs"}
	}
	for _, language := range []string{"go", "rs", "java", "sh", "bash", "rb", "php"} {
		all["."+language] = []string{"sh", "parse.sh", language}
	}
	return all
}()

// maxParsedAtOnce keeps a list of files well inside the limit on a command's arguments.
const maxParsedAtOnce = 200

var (
	shebang      = regexp.MustCompile(`^#! ?\S*/(?:env +(?:-S +)?)?(sh|bash|python|node|ruby|php)[\d.]*\s`)
	interpreters = map[string]string{"sh": ".sh", "bash": ".sh", "python": ".py", "node": ".js", "ruby": ".rb", "php": ".php"}
)

// SourceKind returns the extension of program code's language, which for a script may be in its first line. It is empty for other files.
func SourceKind(file string, content []byte) string {
	extension := strings.ToLower(path.Ext(file))
	if match := shebang.FindSubmatch(content); match != nil && extension == "" {
		return interpreters[string(match[1])]
	} else if slices.Contains(codeExtensions, extension) {
		return extension
	}
	return ""
}

// lenientJSON matches the settings files whose readers allow comments and trailing commas.
var lenientJSON = regexp.MustCompile(`(^|/)(\.|([jt]sconfig|deno|turbo|biome|tslint|api-extractor|devcontainer|rush|nx|typedoc|cspell|renovate|wrangler|appsettings)[^/]*$)`)

var jsonComment = regexp.MustCompile(`(?m)^\s*/[/*]`)

// JSONError says what is wrong with a file that has to be strict JSON. It is empty for any other file.
func JSONError(file string, content []byte) string {
	content = bytes.TrimPrefix(content, []byte("\uFEFF"))
	if path.Ext(file) != ".json" || lenientJSON.MatchString(file) || !utf8.Valid(content) || jsonComment.Match(content) {
		return ""
	}
	// Some files with this extension hold a value on each line.
	for decoder := json.NewDecoder(bytes.NewReader(content)); ; {
		if err := decoder.Decode(new(json.RawMessage)); errors.Is(err, io.EOF) {
			return ""
		} else if err != nil {
			return err.Error()
		}
	}
}

// Parsers shares files, each mapped to its [SourceKind], out among the parsers, whose scripts go in the sandbox's folder scripts.
func Parsers(files map[string]string, scripts string) (all []Parser) {
	byCommand := map[string][]string{}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		command := strings.Join(parsers[files[file]], " ")
		byCommand[command] = append(byCommand[command], file)
	}
	for _, command := range slices.Sorted(maps.Keys(byCommand)) {
		for batch := range slices.Chunk(byCommand[command], maxParsedAtOnce) {
			parser := Parser{Argv: strings.Fields(command), Files: batch}
			at := slices.IndexFunc(parser.Argv, func(arg string) bool { return strings.HasPrefix(arg, "parse.") })
			if at < 0 {
				all = append(all, Parser{Files: batch})
				continue
			}
			parser.ScriptName = parser.Argv[at]
			parser.Script, _ = syntaxScripts.ReadFile("syntax/" + parser.ScriptName)
			parser.Argv[at] = path.Join(scripts, parser.ScriptName)
			for _, file := range batch {
				// A name that starts with "-" or "@" would be an option.
				parser.Argv = append(parser.Argv, "./"+file)
			}
			all = append(all, parser)
		}
	}
	return all
}
