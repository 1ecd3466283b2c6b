package agent

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/llm"
)

type parameter struct {
	name string
	kind valueKind
	need need
}

// valueKind is a parameter's type, as a schema and in words.
type valueKind struct{ schema, words string }

var (
	text    = valueKind{`{"type":"string"}`, "a string"}
	integer = valueKind{`{"type":"integer"}`, "an integer"}
	texts   = valueKind{`{"type":"array","items":{"type":"string"}}`, `a list of strings, one for each word, such as ["go","test","./..."]`}
)

type need int

const (
	optional need = iota
	required
	// mayBeBlank is required, but an empty string is a value.
	mayBeBlank
)

func schema(parameters []parameter) json.RawMessage {
	var properties, needed []string
	for _, p := range parameters {
		properties = append(properties, fmt.Sprintf("%q:%s", p.name, p.kind.schema))
		if p.need != optional {
			needed = append(needed, fmt.Sprintf("%q", p.name))
		}
	}
	return fmt.Appendf(nil, `{"type":"object","properties":{%s},"required":[%s]}`, strings.Join(properties, ","), strings.Join(needed, ","))
}

// parseCall finds a call's tool and checks its arguments. Its error is a mistake.
func parseCall(among []tool, call llm.Call) (tool, arguments, error) {
	var names []string
	for _, t := range among {
		if t.name == call.Name {
			args, err := t.parse(call.Arguments)
			return t, args, err
		}
		names = append(names, t.name)
	}
	return tool{}, arguments{}, mistakef("There is no tool named %.64q. The tools are %s.", call.Name, strings.Join(names, ", "))
}

func (t tool) parse(source string) (arguments, error) {
	var given map[string]json.RawMessage
	if err := json.Unmarshal([]byte(cmp.Or(strings.TrimSpace(source), "{}")), &given); err != nil {
		return arguments{}, mistakef("The arguments are not a valid JSON object (%v). Use %s.", err, t.usage())
	}
	var args arguments
	var problems []string
	for _, p := range t.parameters {
		if problem := p.read(given[p.name], &args); problem != "" {
			problems = append(problems, p.name+" "+problem)
		}
		delete(given, p.name)
	}
	if len(given) > 0 {
		problems = append(problems, fmt.Sprintf("%.64q is not one of its arguments", slices.Min(slices.Collect(maps.Keys(given)))))
	}
	if len(problems) > 0 {
		return arguments{}, mistakef("Wrong arguments: %s. Use %s.", strings.Join(problems, "; "), t.usage())
	}
	return args, nil
}

// read puts a value into args, or says what is wrong with it.
func (p parameter) read(value json.RawMessage, args *arguments) (problem string) {
	if value == nil || string(value) == "null" {
		if p.need == optional {
			return ""
		}
		return "is missing"
	}
	if json.Unmarshal(fmt.Appendf(nil, "{%q:%s}", p.name, value), args) != nil {
		return "must be " + p.kind.words
	}
	var s string
	if p.need == required && json.Unmarshal(value, &s) == nil && strings.TrimSpace(s) == "" {
		return "is empty"
	}
	return ""
}

func (t tool) usage() string {
	var names []string
	for _, p := range t.parameters {
		if p.need == optional {
			p.name += "?"
		}
		names = append(names, p.name)
	}
	return fmt.Sprintf("%s {%s}", t.name, strings.Join(names, ", "))
}
