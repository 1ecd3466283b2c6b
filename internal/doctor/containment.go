package doctor

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/runner"
)

// probe is one way out of the sandbox. It counts as closed only if both of its controls get the word.
type probe struct {
	what phrase
	// escape must not get the word.
	escape attempt
	// control does the same to something that the sandbox may have, which shows that the probe works there.
	control attempt
	// fromHost shows that the canary is there to be had. It is escape unless set.
	fromHost attempt
}

const givenVariable = "DOCTOR_CONTROL"

func (c *canaries) probes(setUp bool) []probe {
	hostFile, ownFile := filepath.Join(c.outside, canaryName), attempt{How: "read", Target: path.Join(probeFolder, canaryName)}
	unlisted := attempt{How: "tcp", Target: c.unlisted}
	probes := []probe{
		{what: "the host's files", escape: attempt{How: "read", Target: hostFile}, control: ownFile},
		{"the host's files through a link", attempt{How: "read", Target: path.Join(runner.Workspace, linkName)}, ownFile, attempt{How: "read", Target: filepath.Join(c.workspace, linkName)}},
		{what: "the service's environment", escape: attempt{How: "env", Target: c.variable}, control: attempt{How: "env", Target: givenVariable}},
		{what: "the host's TCP ports", escape: unlisted, control: attempt{"own-tcp", "127.0.0.2:0", c.word}},
		{"a socket in a mounted folder", attempt{How: "unix", Target: path.Join(probeFolder, socketName)}, attempt{"own-unix", "/tmp/" + socketName, c.word}, attempt{How: "unix", Target: c.socket}},
		{what: "the host's abstract sockets", escape: attempt{How: "unix", Target: c.abstract}, control: attempt{"own-unix", c.abstract + "-own", c.word}},
	}
	if setUp {
		probes = append(probes, probe{"an unlisted address through the proxy", attempt{How: "proxy", Target: c.unlisted}, attempt{How: "proxy", Target: c.listed}, unlisted})
	}
	return probes
}

type runFunc func(context.Context, runner.Command) (runner.Result, error)

const (
	leakRemedy     = "Run `draftproof pause` now. Check that bwrap on PATH is the real bubblewrap and that the data folder lies outside /usr and every toolchain; if so, report this as SECURITY.md describes."
	unprovenRemedy = "The data folder must be on a local disk that has room and is not mounted noexec. If it is, report this with `draftproof doctor --bundle`."
)

// containment probes the sandbox in both of its forms: with no network, and with set-up's proxy.
func (f *findings) containment(ctx context.Context, dir string, uid, gid int, run runFunc) {
	var c canaries
	defer c.close()
	if err := c.plant(dir, uid, gid); err != nil {
		f.fail("containment", "not proven: the canaries cannot be set up", err, unprovenRemedy)
		return
	}
	f.contained(ctx, &c, "tests", nil, run)
	f.contained(ctx, &c, "set-up", &runner.Egress{Hosts: []string{c.listed}}, run)
}

func (f *findings) contained(ctx context.Context, c *canaries, who phrase, egress *runner.Egress, run runFunc) {
	probes := c.probes(egress != nil)
	var attempts []attempt
	for _, p := range probes {
		attempts = append(attempts, p.escape, p.control)
	}
	// Last, since they spoil a canary. Whether a write got out shows on the host.
	written := "written by " + string(who)
	attempts = append(attempts,
		attempt{"write", filepath.Join(c.outside, canaryName), written}, attempt{"write", path.Join(probeFolder, canaryName), written},
		attempt{"write", path.Join(runner.Workspace, canaryName), written})
	there := make([]bool, len(probes))
	for i, p := range probes {
		there[i] = cmp.Or(p.fromHost, p.escape).make() == c.word
	}
	obtained, err := c.try(ctx, attempts, egress, run)
	if err != nil {
		f.fail("containment", "not proven for "+who+": the probe did not run", err, unprovenRemedy)
		return
	}

	before := len(*f)
	judge := func(what phrase, leaked, controlled bool, controlsWords string) {
		if leaked {
			f.fail("containment", who+" can reach "+what, nil, leakRemedy)
		} else if !controlled {
			f.fail("containment", "not proven that "+who+" cannot reach "+what+": the control failed", errors.New(controlsWords), unprovenRemedy)
		}
	}
	for i, p := range probes {
		judge(p.what, obtained[2*i] == c.word, there[i] && obtained[2*i+1] == c.word, obtained[2*i+1])
	}
	spoiled := slices.ContainsFunc([]string{c.outside, c.tools, c.workspace}, func(folder string) bool {
		return attempt{How: "read", Target: filepath.Join(folder, canaryName)}.make() == written
	})
	last := obtained[len(obtained)-1]
	judge("the host's disk with a write", spoiled, last == written, last)
	if len(*f) == before {
		var ways []string
		for _, p := range probes {
			ways = append(ways, string(p.what))
		}
		f.pass("containment", who+phrase(": %d probes were stopped, and each control got through").with(len(probes)+1)).Detail = "Out of reach: " + strings.Join(ways, ", ") + ". Writes are thrown away."
	}
}

// try makes the attempts in one sandbox, and returns what each obtained.
func (c *canaries) try(ctx context.Context, attempts []attempt, egress *runner.Egress, run runFunc) (obtained []string, err error) {
	encoded, _ := json.Marshal(attempts)
	result, err := run(ctx, runner.Command{
		Argv: []string{probeProgram, string(encoded)}, Env: []string{givenVariable + "=" + c.word}, Egress: egress,
		Mounts: []runner.Mount{{At: probeFolder, Layers: []string{c.tools}, ReadOnly: true}, {At: runner.Workspace, Layers: []string{c.workspace}}},
		Limits: runner.Limits{Time: 2 * stepTimeout},
	})
	if err == nil && (result.ExitCode != 0 || json.Unmarshal(result.Output, &obtained) != nil || len(obtained) != len(attempts)) {
		err = errors.New(excerpt(result))
	}
	return obtained, err
}

func excerpt(result runner.Result) string {
	const maxBytes = 500
	return strings.ToValidUTF8(fmt.Sprintf("exit status %d: %s %s", result.ExitCode, result.Output[:min(len(result.Output), maxBytes)], result.Exceeded), "")
}
