package policy

import (
	"strings"
	"testing"
)

func TestProjectsInheritOnlyEnv(t *testing.T) {
	wantRepo(t, "env: {A: 1, B: 1}\nprojects:\n- {dir: web/, test: npm test, env: {B: 2}, depends_on: proto}\n- {dir: ., language: Go, setup: []}\n", Repo{
		Project: Project{Env: map[string]string{"A": "1", "B": "1"}},
		Projects: []ListedProject{
			{Project: Project{Dir: "web", Test: []string{"npm", "test"}, Env: map[string]string{"A": "1", "B": "2"}}, DependsOn: []string{"proto"}},
			{Project: Project{Dir: ".", Setup: [][]string{}, SetupSet: true, Env: map[string]string{"A": "1", "B": "1"}}, Language: "go"},
		},
	})
	wantRepoErrors(t, map[string]string{
		"projects: []": "list from 1 to 50",
		"projects: [" + strings.Repeat("{dir: a},", 51) + "]": "has 51 items",
		"projects: [web, api]":                                "as in {dir: web}",
		"projects: [{test: make}]":                            "has no dir",
		"projects: [{dir: ../a}]":                             "not a folder inside the repository",
		"projects: [{dir: a, junit: a.xml}]":                  "junit needs the command",
		"projects: [{dir: a, allow: a}]":                      `unknown key "allow"`,
		"projects: [{dir: a, env: {PATH: /}}]":                "is set by the sandbox",
		"projects: [{dir: a, language: cobol}]":               "not one of go, node",
		"projects: [{dir: a, depends_on: ../lib}]":            "patterns start at the repository's root",
		"projects: [{dir: a}]\ntest: make":                    `:2: "test" cannot stand beside projects`,
	})
}
