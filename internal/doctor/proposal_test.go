package doctor

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/toolchain"
)

func TestAProposalReadsBackAsWhatWasDetected(t *testing.T) {
	awkward := []string{"no", "null", "~", "1.20", "a: b", "#x", "a,b", "[x]", "*x", "'", `"`, "é", "x\nprotect: []"}
	rapid.Check(t, func(t *rapid.T) {
		project := toolchain.Project{
			Dir: rapid.SampledFrom(awkward).Draw(t, "dir"), Language: "Go",
			Test: append([]string{"go"}, rapid.SliceOf(rapid.SampledFrom(awkward)).Draw(t, "arguments")...),
		}
		text, err := Propose([]toolchain.Project{project})
		if err != nil {
			t.Fatal(err)
		}
		file, err := text.Parse()
		if err != nil || len(file.Projects) != 1 || file.Projects[0].Dir != project.Dir || !reflect.DeepEqual(file.Projects[0].Test, project.Test) {
			t.Fatalf("%v: %+v from\n%s", err, file, text)
		}
	})
}

func TestAddingAServiceKeepsTheRestOfAFile(t *testing.T) {
	for own, want := range map[Proposal]string{
		"\uFEFF# why\r\ntest: make test\r\n":                                             "postgres",
		"# why\nservices:\n":                                                             "postgres",
		"# why\nservices: None\n":                                                        "postgres",
		"# why\nservices: redis\n":                                                       "redis postgres",
		"# why\nservices: {run: [smtp], port: 2525}\n":                                   "smtp postgres",
		"# why\nprojects:\n- {dir: a}\n- dir: b\n  services:\n  - redis\n":               "redis postgres",
		"# why\nprojects:\n- {dir: a, services: &s [redis]}\n- {dir: b, services: *s}\n": "redis postgres",
	} {
		own += "env: {VERSION: 1.20}\nprotect: [db/**]\n"
		before, err := own.Parse()
		must(t, err)
		text, err := own.WithServices(1, []policy.Service{{Name: policy.Postgres, User: "no", Databases: []string{"010"}}})
		must(t, err)
		after, err := text.Parse()
		must(t, err)
		changed, old := &after.Project, before.Project
		if after.Projects != nil {
			changed, old = &after.Projects[1].Project, before.Projects[1].Project
		}
		var names []string
		for _, service := range changed.Services {
			names = append(names, service.Name)
		}
		added := changed.Services[len(names)-1]
		changed.Services = old.Services
		if strings.Join(names, " ") != want || added.User != "no" || added.Databases[0] != "010" || !reflect.DeepEqual(before, after) || !strings.Contains(string(text), "# why") {
			t.Errorf("%s\nbecame\n%s", own, text)
		}
	}
}

func TestPresetsAreGuessedOneStepAtATime(t *testing.T) {
	for clues, want := range map[string]string{
		"got 3, want 5; see the redistribution notice":  "",
		"dial tcp [::1]:5432: connection refused":       "postgres[]",
		"ECONNREFUSED 127.0.0.1:6379":                   "redis[]",
		"require github.com/lib/pq; REDIS_URL is unset": "postgres[] redis[]",
		`psql: role "shop" does not exist; database \"shop_test\" does not exist; database "a'; b" does not exist`: "postgresshop[shop_test]",
	} {
		var tried []policy.Service
		none := func(string) bool { return false }
		for next := NextPresets(clues, nil, none); next != nil; next = NextPresets(clues, next, none) {
			tried = next
		}
		var got []string
		for _, s := range tried {
			got = append(got, fmt.Sprint(s.Name, s.User, s.Databases))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", clues, got, want)
		}
		if again := NextPresets(clues, nil, func(string) bool { return true }); again != nil {
			t.Errorf("%q: %v is already configured", clues, again)
		}
	}
}
