package policy

import (
	"fmt"
	"strings"
	"testing"
)

func TestEnvironmentsAreOfferedOnlyToTheirRepositories(t *testing.T) {
	operator, err := Parse("policy.yml", []byte(`environments:
  PHP: {root: /srv/php/, path: "/opt/bin:/opt/sbin", env: {LD_LIBRARY_PATH: /opt/lib}, repositories: "Octo-Org/*"}`))
	if err != nil {
		t.Fatal(err)
	}
	if e := operator.For("octo-org/API").Environments["php"]; fmt.Sprint(e.Root, e.Path, e.Env) != "/srv/php[/opt/bin /opt/sbin] map[LD_LIBRARY_PATH:/opt/lib]" {
		t.Errorf("got %+v", e)
	}
	if offered := operator.For("other/api").Environments; len(offered) > 0 {
		t.Errorf("another account is offered %v", offered)
	}
}

func TestMistakesInEnvironments(t *testing.T) {
	for source, want := range map[string]string{
		`a: {repositories: "**"}`:                                     "has no root",
		`a: {root: /a}`:                                               "who may use it",
		`a: {root: /a/.., repositories: "**"}`:                        "whole machine",
		`a: {root: /a, repositories: "**", path: bin}`:                "not an absolute path",
		`a: {root: /a, repositories: "**", env: {PATH: /bin}}`:        "go under path",
		`a: {root: /a, repositories: "**", env: {CARGO_HOME: /rust}}`: "set by the sandbox",
		`../a: {root: /a, repositories: "**"}`:                        "not the name",
	} {
		if _, err := Parse("policy.yml", []byte("environments:\n  "+source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
	for source, want := range map[string]string{"environments: {a: {root: /a}}": "only in the operator's policy", "environment: /srv/a": "not the name"} {
		if _, err := ParseRepo("draftproof.yml", []byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}
