package report

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/proof/judge"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// The rows that name a test, in a pull request and in a check run.
const (
	maxRows      = 4
	maxCheckRows = 20
)

// row pairs a test with what it catches, which is all of the change if no function is named.
type row struct {
	test      proof.Finding
	functions []proof.Function
	// without is what the test does without them.
	without string
	// isRed says that it decides by failing without all of the change.
	decides, isRed bool
}

func (r row) has(f proof.Function) bool {
	return slices.ContainsFunc(r.functions, func(own proof.Function) bool { return own.File == f.File && own.Line == f.Line })
}

// rows puts a deciding test first. Repeats are further tests of the same thing, which say less than the first test of another.
func rows(p proof.Proof) (firsts, repeats []row) {
	var all []row
	for _, test := range p.Fixed {
		fixed := row{test: test, without: fmt.Sprintf("fails %[1]d/%[1]d", proof.Repeats), decides: true}
		if own := p.DecidedIn(test); own.Undone != nil {
			fixed.functions, fixed.without = []proof.Function{*own.Undone}, fixed.without+" "+own.Undone.HowUndone()
		} else if fixed.isRed = true; own.FixedWithDependencies {
			fixed.without = "cannot run; on the old code with the new dependencies, " + fixed.without
		}
		all = append(all, fixed)
	}
	for _, outcome := range []judge.Outcome{judge.Caught, judge.Crashed} {
		for _, f := range withOutcome(p, outcome) {
			caught := row{functions: []proof.Function{f}, without: "crashes or hangs " + f.HowUndone()}
			if f.CaughtBy != nil {
				caught.test = *f.CaughtBy
				caught.without = map[judge.Outcome]string{judge.Caught: "fails ", judge.Crashed: "crashes "}[outcome] + f.HowUndone()
			}
			at := slices.IndexFunc(all, func(r row) bool {
				return r.test.ID == caught.test.ID && (r.isRed || r.has(f) || r.without == caught.without && gist(r.test.Output) == gist(caught.test.Output))
			})
			if at < 0 {
				all = append(all, caught)
			} else if !all[at].has(f) {
				all[at].functions = append(all[at].functions, f)
			}
		}
	}
	for _, r := range all {
		if slices.ContainsFunc(firsts, func(earlier row) bool { return len(r.functions) == 0 || earlier.has(r.functions[0]) }) {
			repeats = append(repeats, r)
		} else {
			firsts = append(firsts, r)
		}
	}
	return firsts, repeats
}

func withOutcome(p proof.Proof, outcomes ...judge.Outcome) []proof.Function {
	return slices.DeleteFunc(slices.Clone(p.Functions), func(f proof.Function) bool { return !slices.Contains(outcomes, f.Outcome) })
}

// jvmPackage would take up most of a row.
var jvmPackage = regexp.MustCompile(`^(?:[a-z][a-z\d_]*\.)+([A-Z][\w$]*\.\w)`)

// functionTable says which test catches each change, and which changes none does. It also returns the tests that it names.
func functionTable(p proof.Proof, most int) (table string, named []toolchain.ID) {
	var lines []string
	add := func(cells ...string) { lines = append(lines, "| "+strings.Join(cells, " | ")+" |") }
	firsts, repeats := rows(p)
	all := slices.Concat(firsts, repeats)
	shown := first(all, most)
	if most == maxRows && len(repeats) > 1 {
		shown = first(firsts, most)
	}
	for _, r := range shown {
		change, test, with := functionNames(p, r.functions, most), inert.Code(jvmPackage.ReplaceAllString(r.test.Name, "$1"), maxName), "passes"
		if change == "" {
			change = "the whole change"
		}
		if r.test.Name == "" {
			test = "the test run"
		} else if r.test.Note != "" {
			test += " (" + inert.Line(r.test.Note, maxName) + ")"
		}
		if message := inert.Code(gist(r.test.Output), maxGist); message != "" {
			r.without += ": " + message
		}
		if r.decides {
			with += fmt.Sprintf(" %[1]d/%[1]d", proof.Repeats)
		}
		add(change, test, r.without, with)
		named = append(named, r.test.ID)
	}
	if rest := all[len(shown):]; len(rest) > 0 {
		var functions []proof.Function
		for _, r := range firsts[min(len(firsts), len(shown)):] {
			functions = append(functions, r.functions...)
		}
		add(functionNames(p, functions, most), english.Plural(len(rest), "more test", ""), english.PluralWord(len(rest), "fails", "fail"), english.PluralWord(len(rest), "passes", "pass"))
	}
	if unnoticed := p.Unnoticed(); len(unnoticed) > 0 && p.OnlyTests {
		add(functionNames(p, unnoticed, most), "**no new test notices**", "", "")
	} else if len(unnoticed) > 0 {
		add(functionNames(p, unnoticed, most), "**none notices**", "", "")
	}
	if idle := withOutcome(p, judge.NeverRan); len(idle) > 0 {
		add(functionNames(p, idle, most), "**none runs it**", "", "")
	}
	if len(lines) == 0 {
		return "", nil
	}
	subject := "Change"
	if p.OnlyTests && len(p.Fixed) == 0 {
		subject = "Function"
	}
	return "| " + subject + " | Test | Without it | With it |\n|---|---|---|---|\n" + strings.Join(lines, "\n"), named
}

func functionNames(p proof.Proof, functions []proof.Function, most int) string {
	var shown []string
	for _, f := range first(functions, most) {
		name := inert.Code(f.Name, maxGist)
		isNamesake := func(other proof.Function) bool {
			return other.Name == f.Name && (other.File != f.File || other.Line != f.Line)
		}
		if slices.ContainsFunc(p.Functions, isNamesake) {
			name += " at " + inert.Code(fmt.Sprintf("%s:%d", path.Base(f.File), f.Line), maxGist)
		}
		if f.New {
			name += " (new)"
		}
		shown = append(shown, name)
	}
	if more := len(functions) - most; more > 0 {
		shown = append(shown, fmt.Sprintf("%d more", more))
	}
	return strings.Join(shown, ", ")
}

// notUndone names the functions of which the table says nothing.
func notUndone(p proof.Proof, most int) string {
	var gaps []string
	for _, gap := range []struct {
		judge.Outcome
		why string
	}{
		{judge.Moved, "whose code was mostly moved, extracted, renamed or reformatted"},
		{judge.Unbuildable, "for which no undone form builds"},
		{judge.NotTried, fmt.Sprintf("past the limit of %d tries or their time", judge.MaxUndone)},
	} {
		if functions := withOutcome(p, gap.Outcome); len(functions) > 0 {
			gaps = append(gaps, functionNames(p, functions, most)+", "+gap.why)
		}
	}
	if len(gaps) == 0 {
		return ""
	}
	return "**Not undone:** " + strings.Join(gaps, "; ") + "."
}

// newTests names those that the table has not, and the old tests that go by another name.
func newTests(p proof.Proof, named []toolchain.ID) string {
	var added, moved string
	if others := slices.DeleteFunc(slices.Clone(p.Added), func(test proof.Finding) bool { return slices.Contains(named, test.ID) }); len(others) == len(p.Added) && len(others) > 0 {
		added = "**New tests:** " + testNames(others) + "."
	} else if len(others) > 0 {
		added = "**Other new tests:** " + testNames(others) + "."
	}
	var moves []string
	for _, test := range first(p.Moved, maxExplained) {
		if name := inert.Code(test.Name, maxGist); test.Note == test.Name {
			moves = append(moves, name+" to "+inert.Code(test.Suite, maxGist))
		} else {
			moves = append(moves, inert.Code(test.Note, maxGist)+" to "+name)
		}
	}
	if more := len(p.Moved) - maxExplained; more > 0 {
		moves = append(moves, fmt.Sprintf("%d more", more))
	}
	if len(moves) > 0 {
		moved = "**Tests moved or renamed, with the same code:** " + strings.Join(moves, ", ") + "."
	}
	return sentences(added, moved)
}
