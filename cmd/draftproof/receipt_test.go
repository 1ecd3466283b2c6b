package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// reviewer has a clone and the public keys, and none of the service's settings.
type reviewer struct {
	*scene
	clone string
}

func (s *scene) reviewer() reviewer {
	r := reviewer{s, filepath.Join(s.dir, "clone")}
	s.git(s.repo, "clone", "--mirror", strings.TrimSpace(s.git(s.repo, "rev-parse", "--absolute-git-dir")), r.clone)
	return r
}

func (r reviewer) verify(body, revision string, flags ...string) (output string, exitCode int) {
	r.t.Helper()
	r.git(r.repo, "push", "--mirror", r.clone)
	keys, _ := r.cli("keys")
	command := r.command(append([]string{"verify", "-", "--key", r.file("keys.txt", keys), "--clone", r.clone, "--rev", revision}, flags...)...)
	command.Env, command.Stdin = []string{"PATH=" + r.env["PATH"]}, strings.NewReader(body)
	printed, _ := command.CombinedOutput()
	return string(printed), command.ProcessState.ExitCode()
}

// verified checks the pull request as it stands, and the issue as it was opened.
func (r reviewer) verified(flags ...string) (v verification) {
	r.t.Helper()
	r.settle()
	issue := r.file("issue.md", "add subtracts\r\n\r\n`add 2 3` prints -1.\r\n")
	output, code := r.verify(r.pull().Body, r.pull().Head, append(flags, "--json", "--issue-file", issue)...)
	if err := json.Unmarshal([]byte(output), &v); code != 0 || err != nil {
		r.t.Fatalf("exit status %d: %s\n%s", code, output, r.pull().Body)
	}
	return v
}

func (r reviewer) expect(exitCode int, words, body, revision string, flags ...string) {
	r.t.Helper()
	output, code := r.verify(body, revision, flags...)
	contains(r.t, output, words)
	equal(r.t, code, exitCode)
}

func TestAReceiptFollowsItsPullRequest(t *testing.T) {
	s := newWorld(t).start().scene("calculator").drafted(turn(edit("README.md", "Calculator", "Abacus"), finishAs("Retitle")))
	r, opening, branch := s.reviewer(), s.pull(), s.pull().Head
	checkpoint := filepath.Join(s.dir, "checkpoint")
	first := r.verified("--save-checkpoint", checkpoint, "--repo", "Octo-Org/calculator")
	equal(t, fmt.Sprintln(first.Issue, first.RequestedBy, first.Models, first.BaseChecked), fmt.Sprintln(s.issue.Number, "maintainer [compatible/scripted] true"))
	equal(t, first.BaseCommit, strings.TrimSpace(s.git(s.repo, "rev-parse", "main")))
	equal(t, s.value(`SELECT action || (leaf < $2)::text FROM audit_log JOIN audit_leaves ON audit_id = id WHERE id = $1`, first.ProofRow, first.LogSize), "proof.verdicttrue")
	equal(t, s.value(`SELECT encode(sha256(content), 'hex') FROM audit_log JOIN audit_content ON audit_id = id WHERE action = 'receipt.issue'`), first.PolicySHA256)
	equal(t, s.recorded("pull.edit", "intent"), false)
	r.expect(0, "Verified: commit", opening.Body, branch)
	r.expect(1, "the tree differs", opening.Body, "main")
	r.expect(1, "not octo-org/other", opening.Body, branch, "--repo", "octo-org/other")
	r.expect(1, "not the text of issue", opening.Body, branch, "--issue-file", s.file("other.md", "add subtracts\n\nAnd more."))
	r.expect(3, "its verdict is "+first.Verdict, opening.Body, branch, "--require", "proven")

	s.must(s.repo.MarkReady("maintainer", opening.Number))
	released := r.verified()
	equal(t, released.Run, first.Run)
	equal(t, released.Commit == first.Commit, false)

	_, code := s.cli("keys", "rotate")
	equal(t, code, 0)
	s.review("maintainer", "Retitle it.")
	round := r.verified()
	equal(t, round.Key == first.Key || round.Tree == first.Tree, false)
	r.expect(0, first.Key, opening.Body, released.Commit)
	r.expect(1, "the tree differs", opening.Body, branch)

	s.push(branch, "add.sh", "add() { echo 0; }\n")
	s.settle()
	r.expect(3, "its verdict is failing", s.pull().Body, branch)
	s.push(branch, "add.sh", "add() { echo $(($2 + $1)); }\n")
	pushed := r.verified()
	equal(t, fmt.Sprintln(pushed.RunKind, pushed.Models), "prove [compatible/scripted]\n")

	s.must(s.repo.Merge("maintainer", opening.Number, "squash"))
	s.settle()
	r.expect(0, "in its history", s.pull().Body, "main")
	output, code := s.cli("audit", "verify", "--checkpoint", checkpoint)
	if code != 0 {
		t.Error(output)
	}
}
