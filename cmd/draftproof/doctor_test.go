package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/draftproof/draftproof/internal/doctor"
	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/llm"
)

func TestDoctorWorksBeforeBesideAndAfterTheService(t *testing.T) {
	w := newWorld(t, fakemodel.Turn{Calls: []fakemodel.Call{{Name: llm.CheckTool, Arguments: map[string]any{"ok": true}}}}).withEmbeddedDatabase()
	_, err := w.hub.CreateRepo("octo-org/widgets", fakehub.Seed{Files: map[string]string{"README.md": "hello\n"}})
	w.must(err)
	examine := func(wantCode int, args []string, texts ...string) string {
		t.Helper()
		command := w.command(append([]string{"doctor"}, args...)...)
		command.Dir = w.dir
		output, _ := command.Output()
		flat := strings.Join(strings.Fields(string(output)), " ")
		for _, text := range texts {
			if !strings.Contains(flat, text) {
				t.Errorf("%q is not in\n%s", text, output)
			}
		}
		if code := command.ProcessState.ExitCode(); code != wantCode {
			t.Errorf("exit status %d, want %d:\n%s", code, wantCode, output)
		}
		return string(output)
	}

	examine(0, nil, "warn database the embedded database does not exist yet", "ok model", "ok containment tests", "ok containment set-up", "skip repository")
	if made, _ := os.ReadDir(w.env["DRAFTPROOF_DATA_DIR"]); len(made) > 0 || len(w.hub.Tokens()) > 0 {
		t.Errorf("doctor made %v and %d tokens", made, len(w.hub.Tokens()))
	}

	w.start()
	var report doctor.Report
	w.must(json.Unmarshal([]byte(examine(0, []string{"--json"}, `"writable":"yes"`, `the service's role cannot change that`)), &report))
	if !report.OK || report.Ruleset == nil {
		t.Errorf("ok: %t, ruleset: %s", report.OK, report.Ruleset)
	}
	w.signal(syscall.SIGTERM)

	w.env["DRAFTPROOF_MODEL"], w.env["DRAFTPROOF_MODEL_KEY"], w.env["DRAFTPROOF_ALERT_URL"] = "planted", "planted-key", "planted-alerts"
	w.env["DRAFTPROOF_ADMIN_TOKEN_FILE"] = filepath.Join(w.dir, "planted")
	w.withPolicy("func Planted() {}: /planted")
	examine(1, []string{"--bundle"}, "FAIL settings DRAFTPROOF_MODEL is", "FAIL settings DRAFTPROOF_POLICY is", "skip model", "ok record",
		"octo-org/widgets: the App could write", "refs/heads/draftproof/")
	bundles, _ := filepath.Glob(filepath.Join(w.dir, "draftproof-bundle-*.json"))
	if len(bundles) != 1 {
		t.Fatalf("bundles: %v", bundles)
	}
	bundle, err := os.ReadFile(bundles[0])
	w.must(err)
	leak := regexp.MustCompile(`(?i)planted|/|octo-org|PRIVATE KEY|` + w.hub.WebhookSecret)
	if !json.Valid(bundle) || leak.Match(bundle) || !strings.Contains(string(bundle), `"DRAFTPROOF_MODEL_KEY"`) {
		t.Errorf("the bundle leaks %q, or is incomplete:\n%s", leak.Find(bundle), bundle)
	}

	if printed := examine(0, []string{"--ruleset"}); !json.Valid([]byte(printed)) {
		t.Errorf("the ruleset is not JSON: %s", printed)
	}
	for _, wrong := range []string{"--repo=widgets", "--repo=octo-org/[", "--max-repos=0", "--max-repos=100000"} {
		examine(2, []string{wrong})
	}
}
