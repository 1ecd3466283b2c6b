package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"syscall"
	"testing"

	"github.com/draftproof/draftproof/internal/query"
)

func TestEachQuestionIsOneCommand(t *testing.T) {
	s := newWorld(t).start().scene("calculator").drafted(turn(edit("README.md", "Calculator", "Abacus"), finishAs("Retitle")))
	ask := func(args ...string) string {
		t.Helper()
		output, exitCode := s.cli(args...)
		if exitCode != 0 {
			t.Fatalf("%s: %s", args, output)
		}
		return output
	}
	var followed lockedBuffer
	follower := s.command("audit", "--follow", "--action", "run.ended")
	follower.Stdout = &followed
	s.must(follower.Start())
	t.Cleanup(func() { _ = follower.Process.Kill() })
	s.until("the follower has caught up", func() bool { return strings.Contains(followed.String(), "run.ended") })

	s.review("maintainer", "Retitle it")
	s.settle()
	s.post(s.issue, "outsider", "/draftproof retry")
	s.must(s.repo.MarkReady("maintainer", s.pull().Number))
	s.settle()

	contains(t, ask("audit", "cause", s.pull().HeadSHA[:8]), "run 2", "octo-org/calculator#", "maintainer  labelled", "maintainer  steered", "maintainer  released")
	blocked := ask("audit", "--blocked", "--since", "last week")
	contains(t, blocked, "outsider", "permission.check")
	lacks(t, blocked, "maintainer  ")
	contains(t, ask("audit", "--path", "README.md", "--csv"), "id,at,run,", ",file.edit,done,README.md,")
	contains(t, ask("audit", "--run", "2", "--sent"), "[tool edit_file]", "add subtracts", "It subtracted.", "Retitle it")
	contains(t, ask("audit", "costs", "--since", "7d"), "PER MERGED", "octo-org/calculator  2")
	contains(t, ask("runs", "--pull", fmt.Sprint(s.pull().Number), "--csv"), "cost_usd", ",label,published,", ",steer,published,")
	contains(t, ask("audit", "--action", "audit.read", "--run", "2", "--json"), `"actor":"(operator)"`, `"via":"cli"`)

	s.until("the follower shows the second run", func() bool { return strings.Count(followed.String(), "state=published") == 2 })
	s.must(follower.Process.Signal(syscall.SIGINT))
	s.must(follower.Wait())
}

func TestNoContentPassesForARow(t *testing.T) {
	const hostile = "a\r2 forged\u2028\x1b[2J3 forged\u0085\u009b4 forged\n5\tforged\u202e"
	detail, _ := json.Marshal(map[string]string{hostile: hostile})
	for _, command := range []auditListCommand{{}, {Follow: true}, {Content: true}} {
		var out bytes.Buffer
		err := command.print(&out, func(yield func(query.Row, error) bool) {
			yield(query.Row{ID: 1, Actor: hostile, Path: hostile, Detail: detail, Content: []byte(hostile)}, nil)
		})
		equal(t, err, nil)
		lacks(t, out.String(), "\r", "\x1b", "\u009b", "\u0085", "\u2028", "\u202e")
		rows := 0
		for line := range strings.Lines(out.String()) {
			if !strings.HasPrefix(line, "    ") && !strings.HasPrefix(line, "ID") {
				rows++
			}
		}
		equal(t, rows, 1)
	}
}
