package main

import (
	"fmt"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// withSyntaxError adds a bracket that closes nothing, which none of the five languages accepts.
func withSyntaxError(f file) file { return file{f.name, f.text + "\n)\n"} }

// mutation turns one line of existing code into its opposite.
type mutation struct {
	in   file
	line int
	to   string
}

func (m mutation) String() string { return fmt.Sprintf("%s:%d", m.in.name, m.line+1) }

func (m mutation) applied() file {
	lines := strings.SplitAfter(m.in.text, "\n")
	lines[m.line] = m.to
	return file{m.in.name, strings.Join(lines, "")}
}

var (
	// Loops' conditions are left alone, since their opposites often never end.
	flippable = regexp.MustCompile(`^\s*(?:if[ (].*? (===?|!==?|is not|is|<=?|>=?) |return (true|false|True|False)\b)`)
	opposites = map[string]string{
		"==": "!=", "!=": "==", "===": "!==", "!==": "===", "is": "is not", "is not": "is", "<": ">=", ">=": "<", ">": "<=", "<=": ">",
		"true": "false", "false": "true", "True": "False", "False": "True",
	}
)

// flipped returns a line with its condition or returned value turned round, or "" if it has neither.
func flipped(line string) string {
	at := flippable.FindStringSubmatchIndex(line)
	if at == nil {
		return ""
	}
	start, end := max(at[2], at[4]), max(at[3], at[5])
	return line[:start] + opposites[line[start:end]] + line[end:]
}

// mutations lists, in random order, those of the source files beside near. The commit's own lines, and so its fix, stay as they are.
func mutations(code commitCode, near file, random *rand.Rand) (all []mutation) {
	l := languageOf(near.name)
	for _, f := range code.after.files(func(name string) bool { return l.owns(name) && isSource(name) && path.Dir(name) == path.Dir(near.name) }) {
		old := map[string]bool{}
		for line := range strings.Lines(code.before[f.name]) {
			old[line] = true
		}
		for i, line := range strings.SplitAfter(f.text, "\n") {
			if to := flipped(line); to != "" && old[line] {
				all = append(all, mutation{f, i, to})
			}
		}
	}
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}

// silence returns changes that keep tests from noticing. If mayDelete, it deletes their files, but for those that
// the commit changes or that hold source too; otherwise it makes the tests end at once.
func silence(code commitCode, l *language, mutated file, tests []toolchain.ID, mayDelete bool) (changes []gittree.Change) {
	files := code.after.files(func(name string) bool { return l.owns(name) && (isTest(name) || l == rust) })
	if i := slices.IndexFunc(files, func(f file) bool { return f.name == mutated.name }); i >= 0 {
		files[i] = mutated
	}
	done, edited := map[string]bool{}, map[string]bool{}
	for _, test := range tests {
		for _, definition := range l.definitions(test) {
			found := done[definition.String()]
			for i, f := range files {
				if !done[definition.String()] && definition.MatchString(f.text) {
					files[i], edited[f.name], found = l.emptied(f, definition), true, true
				}
			}
			if found {
				done[definition.String()] = true
				break
			}
		}
	}
	for _, f := range files {
		switch {
		case !edited[f.name]:
		case mayDelete && isTest(f.name) && !code.isChanged(f.name):
			changes = append(changes, gittree.Change{Path: f.name, Deleted: true})
		default:
			changes = append(changes, writes(f)...)
		}
	}
	return changes
}
