package attempt

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/internal/workspace"
)

// fixturePath matches the files in which made-up keys are at home, by the usual names of tests and their data.
var fixturePath = regexp.MustCompile(`(?:^|/)(?:(?:__)?(?i:tests?|specs?|testdata|fixtures?|mocks|snapshots)(?:__)?/|` +
	`(?:test_[^/]*\.py|tests?\.\w+|conftest\.py|[^/]*[._-](?:test|spec)\.\w+)$)`)

// addedSecret is a secret that the changes hold more often than the files that they replace.
type addedSecret struct {
	redact.Finding
	path      string
	inFixture bool
}

// origin says where a value stood before the changes.
type origin struct{ fixtures, elsewhere bool }

// halts judges by value. A key is made up if it is known from fixtures alone, so no folder makes a real one harmless.
func (s addedSecret) halts(known origin) bool {
	return s.IsOurs() || known.elsewhere || !s.inFixture && !known.fixtures
}

// secretIn returns the halt for the first secret that the changes would publish, if there is one.
func (a *attempt) secretIn(changes []gittree.Change) *editor.Halt {
	for _, change := range changes {
		if !change.Deleted && len(a.Redactor.Scan(change.Path)) > 0 {
			return &editor.Halt{Path: change.Path, Reason: "its name looks like a secret"}
		}
	}
	added := a.addedSecrets(changes)
	if len(added) == 0 {
		return nil
	}
	origins := a.originsOf(added)
	for _, s := range added {
		if s.halts(origins[s.Value]) {
			return &editor.Halt{Path: s.path, Reason: fmt.Sprintf("line %d of the change looks like a secret (%s)", s.Line, s.Rule)}
		}
	}
	return nil
}

// addedSecrets leaves out a secret that only stays in its file, or moves to another.
func (a *attempt) addedSecrets(changes []gittree.Change) (added []addedSecret) {
	// left counts, by value, the copies that have left their file.
	left := map[string]int{}
	for _, change := range changes {
		// A file that cannot be read is taken as new.
		old, _ := a.edited().ReadFile(change.Path)
		had := map[string]int{}
		for _, finding := range a.Redactor.Scan(string(old)) {
			had[finding.Value]++
		}
		source, _ := splitFixture(change.Path, change.Content)
		for _, finding := range a.Redactor.Scan(string(change.Content)) {
			if had[finding.Value] > 0 {
				had[finding.Value]--
			} else {
				added = append(added, addedSecret{finding, change.Path, len(source) < len(change.Content) && finding.Line > bytes.Count(source, []byte("\n"))})
			}
		}
		for value, count := range had {
			left[value] += count
		}
	}
	return slices.DeleteFunc(added, func(s addedSecret) bool {
		left[s.Value]--
		return left[s.Value] >= 0
	})
}

// originsOf looks for the values in the task and in every file. A hidden file is never a fixture.
func (a *attempt) originsOf(secrets []addedSecret) map[string]origin {
	origins := map[string]origin{}
	for _, s := range secrets {
		origins[s.Value] = origin{}
	}
	look := func(source, fixture []byte) {
		inSource, inFixture := redact.Letters(string(source)), redact.Letters(string(fixture))
		for value, known := range origins {
			origins[value] = origin{known.fixtures || strings.Contains(inFixture, value), known.elsewhere || strings.Contains(inSource, value)}
		}
	}
	look(fmt.Append(nil, a.Task.Title, a.Task.Body, a.Task.Comments), nil)
	hidden := a.hidden()
	for _, checkout := range slices.Compact([]*workspace.Checkout{a.Checkout, a.edited()}) {
		for _, entry := range checkout.Entries {
			if entry.Mode != gittree.Regular && entry.Mode != gittree.Executable {
				continue
			}
			content, _ := checkout.ReadFile(entry.Path) // One that is too large for this is too large for the file tools.
			if _, isHidden := slices.BinarySearch(hidden, entry.Path); isHidden {
				look(content, nil)
			} else {
				look(splitFixture(entry.Path, content))
			}
		}
	}
	return origins
}

// splitFixture parts a file's source from its tests and their data. Only Rust keeps both in one file.
func splitFixture(name string, content []byte) (source, fixture []byte) {
	if fixturePath.MatchString(name) {
		return nil, content
	}
	if at := bytes.Index(content, []byte("\n#[cfg(test)]\nmod tests {")); at >= 0 && path.Ext(name) == ".rs" {
		return content[:at+1], content[at+1:]
	}
	return content, nil
}
