package toolchain

import (
	"regexp"
	"strings"
	"sync"
)

// noDocker is what Docker's clients, testcontainers and dockertest say when there is no daemon or no `docker`.
var noDocker = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		`(cannot|could not|failed to|unable to) connect to (the )?docker`,
		`is the docker daemon running`,
		`docker( daemon)? is not (running|available)`,
		`(dial unix|enoent|socket ?not ?found).{0,40}docker\.sock`,
		`rootless docker not found`,
		`failed to create docker provider`,
		`find a (valid )?docker environment`,
		`could not find a working container runtime`,
		`error while fetching server api version`,
		`\bdocker(-compose)?"?: (command |executable file )?not found`,
		`spawn(sync)? docker(-compose)? enoent`,
		`no such file or directory: 'docker(-compose)?'`,
	}, "|"))
})

// LacksDocker reports whether the output of a failure says that Docker is missing.
func LacksDocker(output string) bool {
	return mentionsDocker(output) && noDocker().MatchString(strings.ToLower(output))
}

func mentionsDocker(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(text, "docker") || strings.Contains(text, "testcontainers") || strings.Contains(text, "container runtime")
}

// needsDocker takes any mention for a skip, whose reason is in the project's own words and which counts for nothing anyway.
func needsDocker(status Status, output string) bool {
	return status == Failed && LacksDocker(output) || status == Skipped && mentionsDocker(output)
}

// markParentsOfDockerTests marks each Go test that fails only through subtests that need Docker.
// Go reports a subtest before its parent.
func (r *Results) markParentsOfDockerTests() {
	onlyDocker := map[ID]bool{}
	for i := range r.Tests {
		test := &r.Tests[i]
		if test.Status != Failed {
			continue
		}
		if own := strings.TrimSpace(test.Output); onlyDocker[test.ID] && strings.HasPrefix(own, "--- FAIL") && !strings.Contains(own, "\n") {
			test.NeedsDocker = true
		}
		if at := strings.LastIndex(test.Name, "/"); at > 0 {
			parent := ID{test.Suite, test.Name[:at]}
			only, seen := onlyDocker[parent]
			onlyDocker[parent] = test.NeedsDocker && (only || !seen)
		}
	}
}
