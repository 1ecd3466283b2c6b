package main

import (
	"fmt"
	"syscall"
	"testing"

	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/fakeregistry"
)

var (
	useOracle = write("add.sh", "add() { sh ~/go/pkg/mod/example.com/oracle@v1.0.0/sum.sh $1 $2; }\n")
	askOracle = call("request_dependency", "name", "example.com/oracle", "version", "v1.0.0", "why", "It can add. @maintainer")
)

// needingOracle is the calculator as a Go module. Its tests stay in shell, and so build nothing.
func needingOracle(t *testing.T, mayApprove bool) (*scene, *fakeregistry.Registry) {
	w, registry := newWorld(t), fakeregistry.Start(t)
	registry.AddModule("example.com/oracle", "v1.0.0", map[string]string{"go.mod": "module example.com/oracle\n", "a.go": "package oracle\n", "sum.sh": "echo $(($1 + $2))\n"})
	s := w.withPolicy(fmt.Sprintf("defaults: {dependency_approval: %t, registries: {go_proxy: %q, go_sumdb: \"off\"}}", mayApprove, registry.URL+"/go")).start().scene("calculator")
	s.push("main", "go.mod", "module example.com/calculator\n\ngo 1.22\n")
	return s, registry
}

func TestByDefaultAPersonAddsTheDependency(t *testing.T) {
	s, registry := needingOracle(t, false)
	s.model.Script(turn(addTest, useOracle, askOracle), turn(finish))
	comment := s.labelled().comment(s.issue)
	contains(t, comment, "**Waiting for a dependency:**", "go get example.com/oracle@v1.0.0", "The change so far", "`/draftproof retry`")
	lacks(t, comment, "/draftproof approve", " @maintainer")
	contains(t, s.exchange(s.issue, "maintainer", "/draftproof approve"), "may not add this dependency")
	equal(t, registry.Requests(), 0)

	s.push("main", "go.mod", "module example.com/calculator\n\ngo 1.22\n\nrequire example.com/oracle v1.0.0\n")
	contains(t, s.exchange(s.issue, "maintainer", "/draftproof retry"), "**Opened #2**", "2 files")
}

func TestAnApprovedDependencyLastsAsLongAsItsPullRequest(t *testing.T) {
	s, registry := needingOracle(t, true)
	finishing := newGate(t)
	s.model.Script(
		turn(addTest, useOracle, askOracle), fakemodel.Turn{Calls: []fakemodel.Call{finish}, Before: finishing.pass},
		turn(write("README.md", "# Adds\n"), finish), turn(write("go.mod", "module example.com/mine\n")),
	)
	contains(t, s.labelled().comment(s.issue), "`/draftproof approve`")
	contains(t, s.exchange(s.issue, "reporter", "/draftproof approve"), "write access")
	equal(t, registry.Requests(), 0)

	s.post(s.issue, "maintainer", "/draftproof approve")
	s.await(finishing)
	s.signal(syscall.SIGKILL)
	finishing.open()
	s.start()
	contains(t, s.draft(s.repo).Body, "**Approved dependencies:** `example.com/oracle v1.0.0`")
	contains(t, s.onBranch("go.mod"), "require example.com/oracle v1.0.0")
	contains(t, s.onBranch("go.sum"), "example.com/oracle v1.0.0 h1:")
	equal(t, s.recorded("run.approved", "done") && s.recorded("dependency.add", "done"), true)

	contains(t, s.exchange(s.onPull(), "maintainer", "/draftproof improve the README"), "**Pushed**", "1 file")
	s.push("main", "NOTES.md", "# Notes\n")
	contains(t, s.exchange(s.onPull(), "maintainer", "/draftproof update"), "**Updated #2**")
	s.push(s.pull().Head, "MORE.md", "# More\n")
	s.settle()
	contains(t, s.exchange(s.onPull(), "maintainer", "/draftproof rename the module"), "**Halted.", "go.mod")
	equal(t, s.runs(), "asked refused published published published published halted")
}
