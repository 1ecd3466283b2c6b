// Package doctor examines a deployment and gives a remedy for each fault. It goes on past
// failures, migrates nothing and writes nothing to GitHub, so it is safe beside a running service.
package doctor

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/poll"
	"github.com/draftproof/draftproof/internal/redact"
)

// stepTimeout turns a server that hangs into a finding.
const stepTimeout = 30 * time.Second

// Config is as much of the service's settings as could be read. What depends on a nil field is skipped.
type Config struct {
	// Problems are the settings that are missing or wrong.
	Problems []string
	Redactor *redact.Redactor
	Policy   *policy.Policy
	DataDir  string
	// SigningKey is empty if the keys are in the data folder.
	SigningKey string
	// Database connects without migrating. It returns [ErrNoDatabase] if `serve` has yet to make one.
	Database func(context.Context) (*pgxpool.Pool, error)
	App      *app.App
	// WebhookURL is empty if the settings name no public address.
	WebhookURL       string
	Poll             poll.Mode
	HasWebhookSecret bool
	Model            llm.Model
	ModelName        string
	// Repositories is a pattern of OWNER/NAME for [path.Match]; empty matches all.
	Repositories    string
	MaxRepositories int
}

// ErrNoDatabase means that the embedded database does not exist yet, but could be made.
var ErrNoDatabase = errors.New("there is no database yet")

// Examine runs every check that the configuration allows.
func Examine(ctx context.Context, c Config) Report {
	var model, machine, database, github findings
	var activity []Count
	var checking sync.WaitGroup
	checking.Go(func() { model.model(ctx, c) })
	checking.Go(func() { machine.machine(ctx, c) })
	db := database.database(ctx, c)
	if db != nil {
		activity = countActivity(ctx, db)
	}
	github.github(ctx, c, db)
	checking.Wait()

	report := Report{Findings: slices.Concat(settings(c.Problems), database, model, machine, github), activity: activity}
	for i, f := range report.Findings {
		clean := c.Redactor.String
		f.Subject, f.Summary, f.Detail, f.Remedy = clean(f.Subject), phrase(clean(string(f.Summary))), clean(f.Detail), clean(f.Remedy)
		report.Findings[i] = f
		if f.Writable != "" && f.Writable != no {
			report.Ruleset = Ruleset()
		}
	}
	report.OK = report.count(failed) == 0
	return report
}

// Each message about a setting starts with its name.
var settingName = regexp.MustCompile(`^DRAFTPROOF_[A-Z_]+`)

func settings(problems []string) (f findings) {
	for _, problem := range problems {
		summary := phrase("a setting is missing or wrong")
		if name := settingName.FindString(problem); name != "" {
			summary = phrase(name) + " is missing or wrong"
		}
		f.fail("settings", summary, nil, problem)
	}
	if len(problems) == 0 {
		f.pass("settings", "complete")
	}
	return f
}

func (f *findings) model(ctx context.Context, c Config) {
	if c.Model == nil {
		f.skip("model", "needs the model's settings")
		return
	}
	// A local server may have to load its model first.
	ctx, cancel := context.WithTimeout(ctx, 4*stepTimeout)
	defer cancel()
	if err := llm.Check(ctx, c.Model); err != nil {
		f.fail("model", "the test call failed", err, "Check DRAFTPROOF_MODEL, DRAFTPROOF_MODEL_URL and DRAFTPROOF_MODEL_KEY.").Subject = c.ModelName
		return
	}
	f.pass("model", "answers and calls tools").Subject = c.ModelName
}
