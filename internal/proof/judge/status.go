package judge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/toolchain"
)

// wholeRunFails says why a full run on the candidate fails, whatever its single tests report.
func wholeRunFails(run, base Run) string {
	switch {
	case run.Exceeded != "":
		return "The test command was stopped: it " + run.Exceeded + "."
	case run.Results == nil && run.ExitCode != 0 && base.ExitCode != 0:
		return fmt.Sprintf("The test command exits with status %d. It fails on the base too.", run.ExitCode)
	case run.Results == nil && run.ExitCode != 0:
		return fmt.Sprintf("The test command exits with status %d.", run.ExitCode)
	case run.Results == nil:
		return ""
	case run.Results.Unreadable != "":
		return "The tests' report cannot be read: " + run.Results.Unreadable + "."
	case run.Disagrees:
		return fmt.Sprintf("The test command exits with status %d, which does not agree with the results that it reports.", run.ExitCode)
	case base.Tally().Passed > 0 && len(run.Results.Tests)+len(run.Results.Broken) == 0:
		return "The test command ran no test, though it runs some on the base."
	}
	return ""
}

// explainStatus looks at a run whose failures are all excused, since they could hide another cause of its exit status.
func (j *judge) explainStatus(now *run) (reason string) {
	failing := slices.DeleteFunc(j.runs.onBase(), func(base *run) bool { return base.ExitCode == 0 || !base.IsSound() })
	if now.ExitCode == 0 || len(failing) == 0 {
		return ""
	}
	failures := len(now.failures())
	explains := func(base *run) bool {
		// Some runners exit with the number of failures.
		return now.ExitCode == base.ExitCode || now.ExitCode-failures == base.ExitCode-len(base.failures())
	}
	if !slices.ContainsFunc(failing, explains) {
		return fmt.Sprintf("The test command exits with status %d. The failures that it shares with the base give %d there.", now.ExitCode, failing[0].ExitCode)
	}
	if !j.Change.OwnReport {
		return ""
	}
	if line := newError(now, failing); line != "" {
		j.doubt(fmt.Sprintf("The test command fails as on the base, but also prints an error that its report does not hold: `%s`.", line))
	}
	return ""
}

var (
	errorLine = regexp.MustCompile(`(?im)^.*(\b(fatal|panic|segmentation fault)|error|exception)\b.*$`)
	colour    = regexp.MustCompile(`\x1b\[[\d;]*m`)
	// errorCount is in a runner's summary.
	errorCount = regexp.MustCompile(`\b\d+ error\b`)
)

// newError finds an error in a run's output that neither the base's runs nor its own tests account for.
func newError(now *run, onBase series) string {
	var known strings.Builder
	for _, base := range onBase {
		known.WriteString(base.Output + "\n")
	}
	for _, failure := range now.failures() {
		known.WriteString(failure.Output + "\n")
	}
	wording := func(line string) string {
		return strings.Join(slices.DeleteFunc(word.FindAllString(noise.ReplaceAllString(colour.ReplaceAllString(line, ""), " "), -1), hasDigit), " ")
	}
	said := map[string]bool{}
	for line := range strings.Lines(known.String()) {
		said[wording(line)] = true
	}
	for _, line := range errorLine.FindAllString(colour.ReplaceAllString(cutLines.ReplaceAllString(now.Output, ""), ""), -1) {
		namesIt := func(test toolchain.Test) bool {
			return errorLine.MatchString(test.Name) && strings.Contains(line, test.Name)
		}
		if !said[wording(line)] && !errorCount.MatchString(line) && !slices.ContainsFunc(now.Results.Tests, namesIt) {
			return strings.TrimSpace(line)
		}
	}
	return ""
}
