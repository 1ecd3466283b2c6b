package doctor

import (
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// A Proposal is the text of a repository's file. Only text is ever tried, so what is printed is what ran.
type Proposal string

// Propose lists detected projects. Set-up is left to detection, which follows the lockfiles as they change.
func Propose(projects []toolchain.Project) (Proposal, error) {
	type listed struct {
		Dir      string   `yaml:"dir"`
		Language string   `yaml:"language,omitempty"`
		Test     []string `yaml:"test,flow"`
	}
	var all []listed
	for _, p := range projects {
		all = append(all, listed{p.Dir, strings.ToLower(p.Language), p.Test})
	}
	return dump(map[string]any{"projects": all})
}

// Parse reads it as a run would.
func (p Proposal) Parse() (policy.Repo, error) {
	return policy.ParseRepo(policy.RepoFiles[0], []byte(p))
}

// HasKeys is false for a file that holds only comments.
func (p Proposal) HasKeys() bool {
	var keys map[string]yaml.Node
	return yaml.Unmarshal([]byte(p), &keys) == nil && len(keys) > 0
}

// WithServices adds presets to the listed project with that index, or to the whole file if it lists none.
// The file must have keys. All of them stay, as do comments.
func (p Proposal) WithServices(project int, presets []policy.Service) (Proposal, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(p), &document); err != nil {
		return "", err
	}
	owner := document.Content[0]
	if projects := valueOf(owner, "projects"); projects != nil && projects.Kind == yaml.MappingNode {
		owner = projects
	} else if projects != nil && project < len(projects.Content) {
		owner = projects.Content[project]
	}
	services := valueOf(owner, "services")
	if services == nil {
		services = &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
		owner.Content = append(owner.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: "services"}, services)
	} else if only := *services; services.Kind != yaml.SequenceNode {
		*services = yaml.Node{Kind: yaml.SequenceNode}
		switch {
		case only.Kind == yaml.AliasNode && only.Alias.Kind == yaml.SequenceNode:
			services.Content = slices.Clone(only.Alias.Content)
		case only.ShortTag() != "!!null" && !strings.EqualFold(only.Value, "none"):
			services.Content = []*yaml.Node{&only}
		}
	}
	for _, preset := range presets {
		var item yaml.Node
		if err := item.Encode(spelled(preset)); err != nil {
			return "", err
		}
		services.Content = append(services.Content, &item)
	}
	return dump(&document)
}

func spelled(preset policy.Service) any {
	if preset.User == "" && preset.Databases == nil {
		return preset.Name
	}
	return struct {
		Name     string   `yaml:"name"`
		User     string   `yaml:"user,omitempty"`
		Database []string `yaml:"database,flow,omitempty"`
	}{preset.Name, preset.User, preset.Databases}
}

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if pair[0].Value == key {
			return pair[1]
		}
	}
	return nil
}

func dump(value any) (Proposal, error) {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(value), encoder.Close())
	return Proposal(text.String()), err
}
