package policy

import (
	_ "embed"
	"reflect"
	"strings"
	"testing"
	"time"
)

//go:embed testdata/policy.yml
var samplePolicy string

func TestDefaultPolicy(t *testing.T) {
	want := Rules{
		Label: "draftproof", CI: HoldCI, RemoteModel: true, Require: "untested",
		Limits: Limits{100, 5_000_000, time.Hour, 15 * time.Minute, 4 << 30, 4 << 30, 4096, 10 * Dollar, 2},
		Budget: Budget{100 * Dollar, 50_000_000, 50, 20, 4},
	}
	for _, p := range []*Policy{Default(), mustParse(t, ""), mustParse(t, "# none yet\n"), mustParse(t, "defaults:\n  allow:\nrepositories:\n")} {
		if got := p.For("octo-org/api"); !reflect.DeepEqual(got, want) || !got.AllowsBase("リリース/2.x#@") {
			t.Errorf("got %+v", got)
		}
		if !p.Serves("OCTO-ORG", "octo-org") || p.Serves("outsider", "octo-org") || p.Serves("", "") {
			t.Error("it should serve the App's owner alone")
		}
	}
}

func TestEntriesOverlayTheDefaultsInOrder(t *testing.T) {
	p := mustParse(t, samplePolicy)
	want := Rules{
		Label: "fix-me", BaseBranches: []string{"main", "release/*"}, Allow: []string{"src", "docs"},
		Protect: []string{"src/auth"}, Hide: []string{"**/*.secret"}, Show: []string{".env.test"}, Require: "proven",
		Limits: Limits{50, 2_500_000, 90 * time.Minute, 5 * time.Minute, 3 << 29, 10e9, 256, 250 * Cent, 1},
		Budget: Budget{25 * Dollar, 10_000_000, 10, 5, 2}, PlanApproval: true,
		Registries: Registries{
			Hosts:   []string{"registry.example.com", "*.example.org", "10.0.0.5:8443"},
			GoProxy: "https://mirror.example.com/go", GoSumDB: "off", CAFile: "/etc/ssl/company.pem",
			NPM: "https://mirror.example.com/npm/", PyPI: "https://mirror.example.com/pypi/simple",
			Cargo: "https://mirror.example.com/cargo/", Maven: "https://mirror.example.com/maven",
		},
	}
	check := func(name string) {
		t.Helper()
		for range 2 {
			got := p.For(name)
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%s:\n got %+v\nwant %+v", name, got, want)
			}
			got.Allow[0], got.Protect[0] = "changed by", "a caller"
		}
	}
	check("octocat/api")
	want.CI, want.Protect, want.Limits.Steps = RunCI, []string{"src/auth", "db"}, 70
	check("octo-org/.github")
	want.CI, want.RemoteModel, want.Allow, want.Show = HoldCI, true, []string{"api"}, []string{}
	want.Require, want.Registries.NPM = "passing", "http://npm.example.com:4873"
	want.Hide = []string{"**/*.secret", "private"}
	want.PlanApproval, want.Budget.OpenPulls = false, 8
	check("OCTO-org/api")

	if got := p.Toolchains(); !reflect.DeepEqual(got, []string{"/opt/node"}) {
		t.Errorf("toolchains: %q", got)
	}
	if !p.Serves("octo-ORG", "owner") || p.Serves("owner", "owner") {
		t.Error("it should serve the listed accounts alone")
	}
	if !want.AllowsBase("release/2.x") || want.AllowsBase("Main") || want.AllowsBase("develop") {
		t.Error("it should admit the listed branches alone")
	}
}

func TestAliasesAndMergeKeys(t *testing.T) {
	p := mustParse(t, "repositories:\n  a/b: &open {ci: run, label: x}\n  a/c:\n    label: y\n    <<: *open\n  a/d: *open\n")
	if c, d := p.For("a/c"), p.For("a/d"); c.CI != RunCI || c.Label != "y" || d.Label != "x" {
		t.Errorf("got %+v and %+v", c, d)
	}
}

func TestQuantitiesAsPeopleTypeThem(t *testing.T) {
	for line, want := range map[string]Limits{
		"memory: 512 mib": {Memory: 512 << 20}, "memory: 2Gi": {Memory: 2 << 30}, "disk: 2G": {Disk: 2e9},
		"run_time: 1h 30m": {RunTime: 90 * time.Minute}, "run_time: 2 Hours": {RunTime: 2 * time.Hour},
		"run_time: 15 min": {RunTime: 15 * time.Minute}, "command_time: 500ms": {CommandTime: time.Second / 2},
		"tokens: 4.1M": {Tokens: 4_100_000}, "tokens: 500k": {Tokens: 500_000}, "tokens: 1,000,000": {Tokens: 1e6},
		"tokens: 1_000": {Tokens: 1000}, "steps: 010": {Steps: 10}, `steps: "7"`: {Steps: 7},
	} {
		if got := mustParse(t, "defaults:\n limits:\n  "+line).defaults.limits; got != want {
			t.Errorf("%s: got %+v", line, got)
		}
	}
	for _, line := range []string{
		"memory: 4096", "memory: 1,5GiB", "disk: -1GB", "disk: 15EiB", "run_time: 15", "run_time: 0s",
		"steps: 0", "steps: -1", "tokens: 5.000", "tokens: 1,5M", "tokens: 99999999999999999999", "processes: unlimited",
	} {
		_, err := Parse("policy.yml", []byte("defaults:\n limits:\n  "+line))
		wantError(t, line, err, "policy.yml:3: ", "write one such as")
	}
}

func TestPolicyErrors(t *testing.T) {
	for source, want := range map[string]string{
		"acounts: [a]":                                       `policy.yml:1: unknown key "acounts"; did you mean "accounts"?`,
		"defaults:\n  baseBranches: main":                    `policy.yml:2: unknown key "baseBranches"; did you mean "base_branches"?`,
		"zebra: 1":                                           "the keys here are accounts, defaults, environments, installation_budget, prices, repositories, toolchains",
		"allow: [src]":                                       "move it under `defaults:`",
		"accounts: []":                                       "would allow nothing",
		"accounts: a, b":                                     "list each by name",
		"defaults: {allow: []}":                              "would allow nothing",
		"defaults: {ci: true}":                               "write hold or run",
		"defaults: {remote_model: maybe}":                    "neither true nor false",
		"defaults: {require: failing}":                       "write proven, passing, tests-changed or untested",
		"defaults: {label: ''}":                              "is empty",
		"repositories: {api: {ci: run}}":                     "not OWNER/NAME",
		"repositories: [a/b]":                                "expected keys with values",
		"repositories: {a/b: {limits: {step: 1}}}":           `did you mean "steps"?`,
		"toolchains: [opt/node]":                             "not an absolute path",
		"toolchains: [/opt/..]":                              "the whole machine",
		"toolchains: /a:/b":                                  "holds a colon",
		"defaults: {registries: {hosts: ['*']}}":             "not a host",
		"defaults: {registries: {hosts: ['a.b:0']}}":         "not a host",
		"defaults: {registries: {go_proxy: a.b}}":            "not an http or https URL",
		"defaults: {registries: {go_proxy: 'a,b'}}":          "only one mirror",
		"defaults: {label: " + strings.Repeat("x", 51) + "}": "50 characters",
	} {
		_, err := Parse("policy.yml", []byte(source))
		wantError(t, source, err, want)
	}
}

func TestRegistryCredentialsAreRefusedAndNeverQuoted(t *testing.T) {
	for _, line := range []string{
		"go_proxy: https://user:hunter2@mirror.example.com",
		"go_proxy: https://hunter2@mirror.example.com",
		"go_proxy: https://user:/hunter2@mirror.example.com",
		"go_proxy: https://mirror.example.com?token=hunter2",
		"go_sumdb: sum.golang.org https://user:hunter2@mirror.example.com",
		"go_sumdb: user:hunter2@mirror.example.com",
		"npm: https://user:hunter2@mirror.example.com",
		"pypi: https://user:hunter2@mirror.example.com",
		"cargo: https://user:hunter2@mirror.example.com",
		"maven: https://user:hunter2@mirror.example.com",
		"hosts: user:hunter2@mirror.example.com",
	} {
		if _, err := Parse("policy.yml", []byte("defaults:\n registries:\n  "+line)); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v", line, err)
		}
	}
}
