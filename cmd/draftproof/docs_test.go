package main

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/schemas"
)

const checkout = "../../"

func shipped(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile(checkout + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func matches(pattern, text string) (groups []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}

func manual() (pages []string) {
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		found, _ := filepath.Glob(checkout + pattern)
		for _, page := range found {
			pages = append(pages, strings.TrimPrefix(page, checkout))
		}
	}
	return pages
}

func TestTheManualHasEverySettingWithItsDefault(t *testing.T) {
	documented := map[string]string{}
	for _, row := range matches("(?m)^(\\| `DRAFTPROOF_.*)", shipped(t, "docs/configuration.md")) {
		cells := strings.Split(row, "|")
		for _, name := range matches("`(\\w+` ?†?)", cells[1]) {
			documented[strings.NewReplacer("` †", "_FILE", "` ", "", "`", "").Replace(name)] = cells[3]
		}
	}
	inCode := map[string]bool{}
	_ = kong.Visit(newParser(t.Context(), terminal{}).Model, func(node kong.Visitable, next kong.Next) error {
		if flag, ok := node.(*kong.Flag); ok && len(flag.Envs) > 0 {
			inCode[flag.Envs[0]] = true
			if flag.Default != "" && flag.Default != defaultDataDir() && !strings.HasPrefix(flag.Default, "$") {
				contains(t, flag.Envs[0]+documented[flag.Envs[0]], "`"+flag.Default+"`")
			}
		}
		return next(nil)
	})
	equal(t, strings.Join(slices.Sorted(maps.Keys(documented)), "\n"), strings.Join(slices.Sorted(maps.Keys(inCode)), "\n"))

	deployed := shipped(t, "deploy/compose.yaml") + shipped(t, "deploy/Dockerfile") + shipped(t, "deploy/systemd/env") + shipped(t, "deploy/helm/draftproof/templates/deployments.yaml")
	for _, name := range matches(`(DRAFTPROOF_\w+)`, deployed) {
		if !inCode[name] && !inCode[name+"_FILE"] {
			t.Errorf("a deploy file sets %s, which is no setting", name)
		}
	}
}

// The schemas' own tests hold their keys to the parsers'.
func TestTheManualHasEveryKeyAndItsExamplesParse(t *testing.T) {
	page := shipped(t, "docs/configuration.md")
	examples := matches("(?s)```yaml\n(.*?)```", page)
	shown, err := policy.Parse("policy.yml", []byte(examples[0]))
	if err != nil {
		t.Fatal(err)
	}
	equal(t, shown.For("any/repository").Limits, policy.Default().For("any/repository").Limits)
	if _, err := policy.ParseRepo("draftproof.yml", []byte(examples[1])); err != nil {
		t.Error(err)
	}

	// These hold the keys within `projects`, `services`, `private` and `environments`.
	for _, name := range []string{"monorepos", "services", "private", "languages"} {
		page += shipped(t, "docs/reference/"+name+".md")
	}
	var walk func(schema any)
	walk = func(schema any) {
		switch schema := schema.(type) {
		case []any:
			for _, part := range schema {
				walk(part)
			}
		case map[string]any:
			keys, _ := schema["properties"].(map[string]any)
			for key := range keys {
				if !regexp.MustCompile("\\b" + key + "[:`]").MatchString(page) {
					t.Errorf("the manual lacks the key %s", key)
				}
			}
			walk(slices.Collect(maps.Values(schema)))
		}
	}
	for _, text := range [][]byte{schemas.Policy, schemas.Repository} {
		var schema any
		if err := json.Unmarshal(text, &schema); err != nil {
			t.Fatal(err)
		}
		walk(schema)
	}
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, page := range manual() {
		for _, link := range matches(`\]\(([^):\s]+)\)`, shipped(t, page)) {
			path, anchor, _ := strings.Cut(link, "#")
			target := page
			if path != "" {
				target = filepath.Join(filepath.Dir(page), path)
			}
			if _, err := os.Stat(checkout + target); err != nil {
				t.Errorf("%s links to %s, which is missing", page, link)
			} else if anchor != "" && !slices.ContainsFunc(matches(`(?m)^#+ (.*)`, shipped(t, target)), func(heading string) bool {
				return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading), ""), " ", "-") == anchor
			}) {
				t.Errorf("%s links to %s, which has no such heading", page, link)
			}
		}
	}
	equal(t, slices.Contains(manual(), "docs/reference/proof.md"), true)
}
