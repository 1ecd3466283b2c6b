package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/proof/judge"
)

// These leave room for the rest of a pull request, however many projects there are.
const (
	maxProjectRows = 12
	maxProjectGaps = 4
)

// projectTable has a row for each project, those that ran first.
func projectTable(p proof.Proof) string {
	if len(p.Projects) == 0 {
		return ""
	}
	var ran, idle []string
	for _, part := range p.Projects {
		name, own := inert.Code(part.Name, maxName), part.Proof
		switch {
		case part.Unusable != "":
			ran = append(ran, name+" | | | | not run: it does not work on the base")
		case own == nil:
			idle = append(idle, name+" | | | | not run")
		default:
			ran = append(ran, name+" | "+projectCells(*own))
		}
	}
	rows := slices.Concat(ran, idle)
	if more := len(rows) - maxProjectRows; more > 0 {
		rows = append(rows[:maxProjectRows], fmt.Sprintf("%d more | | | | %d not run", more, min(more, len(idle))))
	}
	return "| Project | Ran | Before | After | Verdict |\n|---|---|---|---|---|\n| " + strings.Join(rows, " |\n| ") + " |"
}

func projectCells(own proof.Proof) string {
	var commands []string
	before, after, verdict := "", "", string(own.Verdict)
	if own.After != nil {
		commands = append(commands, inert.Code(proof.CommandLine(own.Test), maxGist))
		before, after = tally(*own.Before), tally(*own.After)
	} else if own.Verdict != proof.Failing {
		verdict = "checks pass"
	}
	// A project whose tests fail does not get to its checks.
	if own.Verdict != proof.Failing || own.Reason == proof.CheckFails {
		for _, check := range first(own.Checks, 2) {
			commands = append(commands, inert.Code(proof.CommandLine(check), maxGist))
		}
		if more := len(own.Checks) - 2; more > 0 {
			commands = append(commands, fmt.Sprintf("%d more", more))
		}
	}
	return strings.Join([]string{strings.Join(commands, ", "), before, after, verdict}, " | ")
}

// withProjectGaps adds what did not run in each project, and the projects whose tests did not, to the gaps of the whole.
func withProjectGaps(gaps []string, p proof.Proof) []string {
	var idle, unusable, own []string
	for _, part := range p.Projects {
		switch {
		case part.Unusable != "":
			unusable = append(unusable, part.Name)
		case part.Proof != nil && part.Proof.After == nil && part.Proof.Reason == judge.SourcesFail:
			own = append(own, "the tests of "+inert.Code(part.Name, maxName)+", whose code does not parse or build")
		case part.Proof == nil || part.Proof.After == nil:
			idle = append(idle, part.Name)
		default:
			// The whole proof has counted the skipped tests, and its projects account for the folders.
			alone, after := *part.Proof, *part.Proof.After
			alone.Dir, alone.After, after.Skipped = ".", &after, 0
			for _, gap := range notRun(alone) {
				if !slices.Contains(gaps, gap) && !slices.Contains(own, gap) {
					own = append(own, gap)
				}
			}
		}
	}
	if len(idle) > 0 {
		gaps = append(gaps, "the tests of "+names(idle)+", as no changed file calls for them")
	}
	if len(unusable) > 0 {
		gaps = append(gaps, "the tests of "+names(unusable)+", which the change may bear on but which do not run on the base")
	}
	if len(p.Outside) > 0 {
		gaps = append(gaps, "any test of "+names(p.Outside)+", which no project holds or depends on")
	}
	gaps = append(gaps, first(own, maxProjectGaps)...)
	if more := len(own) - maxProjectGaps; more > 0 {
		gaps = append(gaps, fmt.Sprintf("%d more, which the run's record has", more))
	}
	return gaps
}

// projectsReproduction gives each project a subshell, and puts the fix back for the next.
func projectsReproduction(p proof.Proof, baseCommit string) string {
	var blocks []string
	for _, part := range p.Projects {
		if part.Proof == nil {
			continue
		}
		commands := reproduction(*part.Proof, baseCommit)
		if len(part.Proof.Fixed) > 0 {
			commands += "\ngit restore :/"
		}
		blocks = append(blocks, "(\n"+commands+"\n)")
	}
	return strings.Join(blocks, "\n")
}
