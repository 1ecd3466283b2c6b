package attempt_test

import (
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/proof"
)

func TestADependsOnThatMatchesNothingIsRefused(t *testing.T) {
	t.Parallel()
	base := monorepo.with(files{repoFile: strings.Replace(monorepo[repoFile], "shared]", "shard]", 1)})
	outcome, sent := try(t, defaults(), base, fixIn("lib"))
	refusedUnasked(t, outcome, sent, "Project `app`: `shard` under `depends_on` matches no file")
}

func TestOutputsThatMatchNothingFail(t *testing.T) {
	t.Parallel()
	base := shouting.with(files{
		repoFile:   "test: ['true']\ngenerate: [{run: sh shout.sh, outputs: [a]}]\n",
		"shout.sh": "touch .cache; cp words/a gen/a\n",
	})
	outcome, sent := try(t, defaults(), base, nil, writing("words/a", "uno\n"), shout)
	expect(t, outcome, proof.Failing, `no file matches ["a"], and it wrote "gen/a"`, "start at the repository's root")
	if strings.Contains(sent, "were up to date") {
		t.Error("the model was told that the outputs were up to date")
	}
}

func TestTopLevelCommandsAboveEveryManifestSuggestProjects(t *testing.T) {
	t.Parallel()
	base := files{repoFile: "checks: [['true']]", "api/package.json": `{"scripts": {"test": "sh a.sh"}}`, "api/a.js": "\n"}
	outcome, sent := try(t, defaults(), base, anEdit)
	refusedUnasked(t, outcome, sent, "under `projects`", "with `dir`", "Folders with a project: api")
}
