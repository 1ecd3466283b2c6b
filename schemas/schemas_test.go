package schemas_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/schemas"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A format is one kind of file, with its two judges.
type format struct {
	schema *jsonschema.Schema
	parse  func(source string) error
}

func newFormat[T any](schema []byte, parse func(string, []byte) (T, error)) format {
	compiler := jsonschema.NewCompiler()
	must(0, compiler.AddResource("schema.json", must(jsonschema.UnmarshalJSON(bytes.NewReader(schema)))))
	return format{compiler.MustCompile("schema.json"), func(source string) error {
		_, err := parse("file.yml", []byte(source))
		return err
	}}
}

var (
	repository = newFormat(schemas.Repository, policy.ParseRepo)
	operators  = newFormat(schemas.Policy, policy.Parse)
)

func (f format) agree(t *testing.T, valid bool, sources ...string) {
	t.Helper()
	for _, source := range sources {
		var value any
		must(0, yaml.Unmarshal([]byte(source), &value))
		schemaErr := f.schema.Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(must(json.Marshal(value))))))
		if parseErr := f.parse(source); (parseErr == nil) != valid || (schemaErr == nil) != valid {
			t.Errorf("%q should be valid: %t\nparser: %v\nschema: %v", source, valid, parseErr, schemaErr)
		}
	}
}

// sameKeys compares each mapping's keys with those that the parser lists for an unknown one.
func (f format) sameKeys(t *testing.T, schema *jsonschema.Schema, around string) {
	t.Helper()
	for len(schema.AllOf) > 0 {
		schema = schema.AllOf[0].Ref
	}
	if schema.Properties == nil {
		return
	}
	_, listed, _ := strings.Cut(fmt.Sprint(f.parse(fmt.Sprintf(around, "{qqqqqqqq: 1}"))), "the keys here are ")
	if keys := strings.Join(slices.Sorted(maps.Keys(schema.Properties)), ", "); keys != listed {
		t.Errorf("in %s\nthe schema has %s\nthe parser has %s", around, keys, listed)
	}
	for key, property := range schema.Properties {
		if property.Description == "" {
			t.Errorf("%s has no description", key)
		}
		f.sameKeys(t, property, fmt.Sprintf(around, "{"+key+": %s}"))
	}
}

func TestSchemasHaveTheParsersKeys(t *testing.T) {
	repository.sameKeys(t, repository.schema, "%s")
	operators.sameKeys(t, operators.schema, "%s")
}

func sample(name string) string {
	return string(must(os.ReadFile("../internal/policy/testdata/" + name)))
}

func TestRepositorySchemaAgreesWithTheParser(t *testing.T) {
	repository.agree(t, true,
		sample("draftproof.yml"), "", "{}", "dir:\nsetup:\ntest:\njunit:\nchecks:\nformat:\nallow:\nprotect:\nno_test:\nrequire:\nenv:",
		"dir: .", "dir: 2024", "test: none", "test: npm test", "test: [sleep, 1]", "setup: []", "setup: none", "setup: npm ci",
		"checks: [ruff check, [mypy, .]]", "protect: []", "allow: src", "junit: []", "test: make test\njunit: [a.xml, '**/b.xml']",
		"services: [postgres, redis]", "services: redis", "services: none", "services: [{name: postgres, database: [a, b], user: c, port: 5433}, {run: memcached, port: 11211}]",
		"require: proven", "plan_approval: true", "env: {A: 1, _b: true, C: }",
	)
	repository.agree(t, false,
		"[a]", "tests: a", "services: [mysql]", "limits: {steps: 1}", "dir: /etc", "dir: ../a", `dir: a\b`, "dir: [a]",
		"test: []", "test: ''", "test: true", "test: [[go, test]]", "test: {run: a}", "setup: [[]]", "checks: [{run: a}]", "format: true",
		"allow: []", "allow: ['!docs']", "protect: a, b", "protect: ../a", "no_test: [[a]]", "protect: "+strings.Repeat("a", 257),
		"protect: ["+strings.Repeat("a,", 201)+"]", "junit: a.xml", "test: none\njunit: a.xml", "test: a\njunit: /a.xml", "test: a\njunit: [../a.xml]",
		"services: [{run: a}]", "services: [{run: a, port: 80}]", "services: [{name: redis, user: a}]", "services: [{name: postgres, user: 'a b'}]", "services: [[a]]",
		"require: failing", "plan_approval: maybe", "budget: {}", "env: [A=b]", "env: {1A: b}", "env: {A: [b]}",
	)
}

func TestPolicySchemaAgreesWithTheParser(t *testing.T) {
	operators.agree(t, true, sample("policy.yml"), "", "accounts:\ntoolchains:\ndefaults:\nrepositories:", "accounts: octocat", "repositories: {'**': , a/b: {}}")
	operators.agree(t, false,
		"acounts: [a]", "allow: [src]", "accounts: []", "accounts: a, b", "toolchains: [opt/node]", "toolchains: [/]", "toolchains: /a:/b",
		"repositories: {api: {}}", "repositories: [a/b]", "budget: {}", "installation_budget: {cost_per_day: 0}",
		"prices: {gpt-5: {input: 1, output: 1}}", "prices: {openai/a: }", "prices: {openai/a: {input: 1}}", "prices: {openai/a: {input: , output: 1}}",
		"prices: {openai/a: {input: -1, output: 1}}", "prices: {openai/a: {input: 1, output: 1, cached: 1}}",
	)
	for valid, rules := range map[bool][]string{
		true: {
			"label: 7", "label: ", "base_branches: main", "show: []", "ci: run", "remote_model: no", "require: passing", "limits: , registries: ",
			"limits: {tokens: 4.1M, steps: '1,000', run_time: 1h 30m, command_time: 2 Hours, memory: 512 mib, disk: 2G, processes: 8}",
			"plan_approval: yes", "limits: {cost: 0.50, ci_repairs: 0}", "limits: {cost: '$1,000.50'}", "budget: ", "budget: {cost_per_day: 5 USD, tokens_per_day: 5M}",
			"limits: {memory: 1073741824}", "registries: {hosts: '[::1]:8443', go_sumdb: 'sum.golang.org https://mirror.example.com/sumdb'}",
		},
		false: {
			"label: ''", "label: " + strings.Repeat("x", 51), "base_branches: []", "allow: []", "hide: ['!a']", "ci: true", "remote_model: maybe",
			"plan_approval: 1", "limits: {cost: 0}", "limits: {cost: '0,50'}", "limits: {cost: $}", "limits: {ci_repairs: -1}", "limits: {ci_repairs: 101}", "budget: {open_pulls: 0}",
			"require: failing", "test: a", "limits: {step: 1}", "limits: {steps: 0}", "limits: {steps: 1.5}", "limits: {tokens: unlimited}",
			"limits: {run_time: 15}", "limits: {memory: 4096}", "limits: {disk: '1,5GiB'}", "registries: {hosts: ['*']}",
			"registries: {hosts: 'https://a.example.com'}", "registries: {npm: a.example.com}", "registries: {pypi: 'https://user:word@a.example.com'}",
			"registries: {cargo: 'https://a.example.com?token=1'}", "registries: {maven: 'ftp://a.example.com'}",
			"registries: {go_proxy: 'https://a.example.com,direct'}", "registries: {ca_file: ca.pem}",
		},
	} {
		for _, rule := range rules {
			operators.agree(t, valid, "defaults: {"+rule+"}", "repositories: {a/b: {"+rule+"}}")
		}
	}
}
