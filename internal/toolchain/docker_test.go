package toolchain

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestLacksDocker(t *testing.T) {
	for want, outputs := range map[bool][]string{
		true: {
			`Get "http://unix.sock/_ping": dial unix /var/run/docker.sock: connect: no such file or directory`,
			"java.lang.IllegalStateException: Could not find a valid Docker environment. Please see logs",
			"Previous attempts to find a Docker environment failed. Will not retry.",
			"Error: Could not find a working container runtime strategy",
			"docker.errors.DockerException: Error while fetching server API version",
			`Client(Init(SocketNotFoundError("/var/run/docker.sock")))`,
			`exec: "docker": executable file not found in $PATH`, "sh: 1: docker: not found", "Error: spawn docker ENOENT",
		},
		false: {"", "Dockerfile: not found", `got "docker", want "podman"`, `host = "unix:///var/run/docker.sock", want none`},
	} {
		for _, output := range outputs {
			if LacksDocker(output) != want {
				t.Errorf("%q: want %t", output, want)
			}
		}
	}
}

func TestASkipForDockerSurvivesMerging(t *testing.T) {
	report := `<testsuite name="a"><testcase name="b"><skipped message="Docker is not available"/></testcase><testcase name="c"><skipped/></testcase></testsuite>`
	read := Project{Dir: ".", JUnit: []string{"a.xml"}}.Harness().Read(Run{Output: strings.NewReader(""), Workspace: fstest.MapFS{"a.xml": {Data: []byte(report)}}})
	var all Results
	all.Merge(read.Mapped(strings.ToUpper))
	if len(all.Tests) != 2 || !all.Tests[0].NeedsDocker || all.Tests[1].NeedsDocker {
		t.Errorf("got %+v", all.Tests)
	}
}
