package main

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/web"
)

func TestTheShippedManifestAndRulesetAreTheServicesOwn(t *testing.T) {
	w := newWorld(t)
	var manifest app.Manifest
	decoder := json.NewDecoder(strings.NewReader(shipped(w.t, "deploy/github/app-manifest.json")))
	decoder.DisallowUnknownFields()
	w.must(decoder.Decode(&manifest))
	own := app.NewManifest(manifest.Name, manifest.HomeURL+webhookPath)
	if !maps.Equal(manifest.Permissions, own.Permissions) || !slices.Equal(manifest.Events, own.Events) || !maps.Equal(manifest.Hook, own.Hook) ||
		manifest.Public || !slices.Equal(manifest.CallbackURLs, []string{manifest.HomeURL + web.CallbackPath}) {
		t.Errorf("the shipped manifest is %+v\nthe service's is %+v", manifest, own)
	}
	ruleset, _ := w.cli("doctor", "--ruleset")
	equal(t, ruleset, shipped(w.t, "deploy/github/ruleset.json"))
}

// The Helm chart gives the owner's URL only to the step that migrates.
func TestTheServiceNeedsNoOwnerOnceTheDatabaseIsMigrated(t *testing.T) {
	w := newWorld(t, solve...)
	_, code := w.cli("migrate")
	equal(t, code, 0)
	delete(w.env, "DRAFTPROOF_DATABASE_OWNER_URL")
	repo := w.start().newRepo(nil)
	w.label(repo)
	contains(t, w.draft(repo).Body, "**Passing**")
	output, code := w.cli("audit", "verify")
	equal(t, code, 0)
	lacks(t, output+w.logs.String(), "permission denied")
}

func TestAShellCompletesCommandsAndFlags(t *testing.T) {
	w := newWorld(t)
	for _, shell := range []string{"bash", "zsh", "fish"} {
		code, _ := w.cli("completion", "--code", shell)
		contains(t, code, "complete", binary)
	}
	for line, want := range map[string]string{"draftproof doc": "doctor\n", "draftproof audit ver": "verify\n", "draftproof serve --ro": "--role\n"} {
		w.env["COMP_LINE"] = line
		offered, _ := w.cli()
		equal(t, offered, want)
	}
}
