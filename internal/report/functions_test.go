package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/proof/judge"
	"github.com/draftproof/draftproof/internal/report"
)

func function(name string, outcome judge.Outcome, catcher *proof.Finding) proof.Function {
	isNew := strings.HasPrefix(name, "+")
	return proof.Function{File: "cart/total.go", Name: strings.TrimPrefix(name, "+"), Line: len(name), New: isNew, Emptied: isNew, Outcome: outcome, CaughtBy: catcher}
}

func TestWordsFitTheChange(t *testing.T) {
	unit, crash := finding("TestRoundCents", "new", "total_test.go:30: got 0, want 3"), finding("TestSplit", "new", "panic: index out of range [0]")
	for name, edit := range map[string]func(*proof.Proof){
		"fix": func(p *proof.Proof) {
			p.Functions = []proof.Function{
				function("Total", judge.Caught, &p.Fixed[0]), function("+roundCents", judge.Caught, &unit), function("+splitEvenly", judge.Crashed, &crash),
				function("Invoice.String", judge.Unnoticed, nil), function("+export", judge.NeverRan, nil), function("sum", judge.Moved, nil),
			}
			p.Added, p.Unreached = []proof.Finding{p.Fixed[0], unit, crash, finding("TestEmptyCart", "", "")}, []string{"scripts/export.sh"}
			p.Coverage = []proof.FileCoverage{
				{Path: "cart/total.go", Ran: []int{5, 6, 11, 20}, NotRun: []int{8, 9, 12}}, {Path: "scripts/export.sh", Unmeasured: "it is not in the language of the tests"},
			}
		},
		"feature": func(p *proof.Proof) {
			p.Fixed, p.Added, p.Functions = []proof.Finding{unit}, []proof.Finding{unit}, []proof.Function{function("+roundCents", judge.Caught, &unit)}
			p.Undone, p.Coverage = &p.Functions[0], []proof.FileCoverage{{Path: "cart/total.go", Ran: []int{5, 6}}}
			p.Withdrawn = []proof.Finding{finding("TestHalfCents", "", "")}
		},
		"refactor": func(p *proof.Proof) {
			p.Verdict, p.Reason, p.Fixed, p.After = proof.Passing, judge.SameTests, nil, p.Before
			p.Functions, p.Moved = []proof.Function{function("Total", judge.Unnoticed, nil)}, []proof.Finding{finding("TestTotal", "TestSum", "")}
			p.Coverage = []proof.FileCoverage{{Path: "cart/total.go", Ran: []int{5, 6}}}
			for i := range 31 {
				p.Coverage = append(p.Coverage, proof.FileCoverage{Path: fmt.Sprintf("views/v%02d.go", i), NotRun: []int{1, 9}})
			}
		},
		"tests": func(p *proof.Proof) {
			p.Verdict, p.Reason, p.Fixed, p.OnlyTests, p.Added = proof.Passing, judge.OnlyTests, nil, true, []proof.Finding{unit}
			p.Functions, p.NewlyRun = []proof.Function{function("roundCents", judge.Caught, &unit)}, []proof.FileCoverage{{Path: "cart/total.go", Ran: []int{5, 6}}}
			p.Functions[0].Emptied = true
		},
	} {
		r := published()
		r.Summary = ""
		edit(r.Proof)
		text := report.Verdict(r)
		if lines := len(strings.Split(strings.ReplaceAll(text, "\n\n", "\n"), "\n")); lines > 20 {
			t.Errorf("the %s takes %d lines", name, lines)
		}
		notes := report.Annotations(*r.Proof)
		for _, note := range notes[:min(len(notes), 3)] {
			text += fmt.Sprintf("\n%+v", note)
		}
		golden(t, "words-"+name, fmt.Sprintf("%s\n%d annotations\n", text, len(notes)))
	}
}
