package main

import (
	"encoding/json"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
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
	script, _ := w.cli("completion", "bash")
	registered, err := exec.CommandContext(t.Context(), "bash", "-c", script+"complete -p draftproof").Output()
	w.must(err)
	contains(t, string(registered), "-C 'draftproof' draftproof")
	for line, want := range map[string]string{"draftproof doc": "doctor\n", "draftproof audit ver": "verify\n", "draftproof serve --ro": "--role\n"} {
		w.env["COMP_LINE"] = line
		offered, _ := w.cli()
		equal(t, offered, want)
	}
}

func TestAStopDuringSetUpIsNoFailure(t *testing.T) {
	w := newWorld(t)
	maps.DeleteFunc(w.env, func(name, _ string) bool { return regexp.MustCompile(`APP|KEY|SECRET`).MatchString(name) })
	w.process = w.command("serve")
	w.process.Stdout = &w.logs
	w.must(w.process.Start())
	w.until("the link is printed", func() bool { return strings.Contains(w.logs.String(), "/setup") })
	equal(t, w.signal(syscall.SIGTERM), 0)
}
