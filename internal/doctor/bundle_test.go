package doctor

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/llm/compatible"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/migrations/schematest"
)

// The redactor is told of one secret only: the bundle must not depend on it.
func TestABundleHoldsNoSecretSourceOrPath(t *testing.T) {
	const known = "planted-known-secret"
	planted := func(source string) string {
		return fmt.Sprintf("from-%s sk-planted-secret func Planted() {} /home/planted/file %s", source, known)
	}
	t.Setenv("DRAFTPROOF_MODEL_KEY", planted("variable"))
	t.Setenv("DRAFTPROOF_PLANTED", planted("variable"))

	owner, db := schematest.NewWithOwner(t)
	execute(t, owner, `INSERT INTO pauses (repository_id, repository, paused_by, reason) VALUES (7, 'planted/repo', 'planted', $1)`, planted("pause"))
	execute(t, owner, `INSERT INTO runs (installation_id, repository_id, repository, issue, requester, delivery, state, verdict, reason, lease_until, task, edits)
		VALUES (1, 1, $1, 1, $1, $1, 'queued', $1, $1, now(), $2, $2)`, planted("run"), []byte(planted("run")))
	execute(t, owner, `INSERT INTO river_job (kind, args, errors, max_attempts) VALUES ('run', to_jsonb($1::text), ARRAY[to_jsonb($1::text)], 1), ($1, '{}', '{}', 1)`, planted("job"))
	execute(t, owner, `INSERT INTO audit_log (repository, actor, action, outcome, path, detail)
		VALUES ($1, $1, 'file.edit', 'done', $1, to_jsonb($1::text)), ('', '', $1, 'done', '', '{}'), ('', '', 'file.edit', $1, '', '{}')`, planted("row"))
	execute(t, owner, `INSERT INTO audit_content SELECT id, $1, $1 FROM audit_log`, []byte(planted("content")))

	s := newSite(t)
	bypassed := onDefault("update")
	bypassed.AppCanBypass = true
	s.repo("octo-org/planted-one", bypassed)
	s.repo("octo-org/planted-two")
	s.Inject(fakehub.Fault{Operation: "apps/list-webhook-deliveries", Status: http.StatusBadRequest, Message: planted("github")})
	permissions := app.Permissions()
	permissions[planted("permission")] = "read"
	s.change("/app", object{"slug": planted("slug"), "permissions": permissions, "events": []string{planted("event")}})
	s.change("/app/installations", object{"html_url": planted("installation"), "permissions": object{planted("accepted"): planted("level")}})
	s.change("/hook/config", object{"url": "https://planted.example/from-hook", "secret": planted("hook")})

	model, err := fakemodel.Start(fakemodel.Turn{})
	must(t, err)
	defer model.Close()
	model.Inject(fakemodel.Fault{Status: http.StatusBadRequest, Message: planted("model")})

	// A toolchain that answers outside the sandbox, and complains inside it.
	tools := passableDir(t, "planted-tools-")
	script := fmt.Sprintf("#!/bin/sh\n[ \"$1\" = version ] && { echo '%s'; exit 1; }\necho '%s'\necho 'go1.2.3 %[1]s'\n", planted("toolchain"), tools)
	must(t, os.Chmod(tools, 0o755), os.Mkdir(filepath.Join(tools, "bin"), 0o755), os.WriteFile(filepath.Join(tools, "bin", "go"), []byte(script), 0o755))

	c := s.config
	c.Policy, err = policy.Parse("policy.yml", fmt.Appendf(nil, "toolchains: [%s, /planted/from-policy]", tools))
	must(t, err)
	c.Problems = []string{planted("setting"), "DRAFTPROOF_POLICY: " + planted("setting")}
	c.Redactor, c.Database, c.DataDir, c.WebhookURL = redact.New(known), having(db), passableDir(t, "planted-data-"), "https://planted.example/from-address"
	c.Model, c.ModelName = compatible.New(llm.Endpoint{Model: "planted", URL: model.URL("compatible"), Key: "planted-key"}), planted("name")

	check := func(c Config, inReport, inBundle []string) {
		t.Helper()
		report := Examine(t.Context(), c)
		want(t, report.Findings, append(inReport, "!"+known)...)
		bundle, err := report.Bundle([]string{"DRAFTPROOF_MODEL_KEY", "DRAFTPROOF_NOT_SET"})
		must(t, err)
		if leak := regexp.MustCompile(`(?i).*(planted|octo-org|/|ghs_|NOT_SET).*`).Find(bundle); leak != nil {
			t.Errorf("the bundle holds %s", leak)
		}
		for _, text := range inBundle {
			if !strings.Contains(string(bundle), text) {
				t.Errorf("%q is not in the bundle:\n%s", text, bundle)
			}
		}
	}
	check(c,
		[]string{
			"from-setting", "from-pause", "from-github", "from-permission", "from-slug", "from-installation", "from-hook", "from-address",
			"from-model", "from-name", "from-toolchain", "from-policy", "octo-org/planted-one", "ok containment tests", "ok containment set-up",
		},
		[]string{"DRAFTPROOF_MODEL_KEY", "DRAFTPROOF_POLICY is missing or wrong", "file.edit", "queued", "go 1.2.3 does not start", "runs cannot start under its rules"})
	if left, _ := os.ReadDir(c.DataDir); len(left) > 0 {
		t.Errorf("%s is left in the data folder", left[0].Name())
	}

	c.App, c.Model, c.DataDir = nil, nil, filepath.Join(c.DataDir, "from-folder")
	c.Database = func(context.Context) (*pgxpool.Pool, error) { return nil, errors.New(planted("database")) }
	check(c, []string{"from-database", "from-folder", "skip app", "skip model"}, []string{"cannot connect", "the data folder cannot be written"})
}
