package setup

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/redact"
)

const (
	maxFormBytes = 16 << 10
	// maxNameLength is GitHub's limit for an App's name.
	maxNameLength = 34
	// modelPatience leaves a local server time to load the model.
	modelPatience = 2 * time.Minute
)

func (s *Server) showForm(w http.ResponseWriter, status int, typed Answers, wrong mistakes) {
	type field struct {
		Name, Value, Mistake string
		// Setting is the one that fixes the value, if one does.
		Setting string
	}
	fields := map[string]field{}
	add := func(name, value, setting, given string) {
		if given == "" {
			setting = ""
		}
		fields[name] = field{name, value, wrong[name], setting}
	}
	given := s.config.Given
	shown := given.over(typed)
	add("github", shown.GitHubURL, "DRAFTPROOF_GITHUB_URL", given.GitHubURL)
	add("organisation", shown.Organisation, "", "")
	add("public", shown.PublicURL, "DRAFTPROOF_PUBLIC_URL", given.PublicURL)
	add("model", shown.Model.Name, "DRAFTPROOF_MODEL", given.Model.Name)
	add("url", shown.Model.URL, "DRAFTPROOF_MODEL_URL", given.Model.URL)
	add("key", "", "DRAFTPROOF_MODEL_KEY", given.Model.Key)
	render(w, status, "form", "'self'", map[string]any{
		"Title": "Set up Draftproof", "Fields": fields, "Wrong": wrong, "DroppedKey": shown.Model.Key != "",
	})
}

// submit creates nothing on GitHub: it ends in a page whose button does.
func (s *Server) submit(w http.ResponseWriter, r *http.Request) {
	if !s.admits(r) {
		spentLink.show(w, http.StatusForbidden)
		return
	}
	r.Body = http.MaxBytesReader(w, r.Body, maxFormBytes)
	if r.ParseForm() != nil {
		notice{Title: "The form cannot be read", Text: "It is too long for the addresses and the key that it asks for.", Again: true}.show(w, http.StatusBadRequest)
		return
	}
	field := func(name string) string { return strings.TrimSpace(r.PostForm.Get(name)) }
	typed := s.config.Given.over(Answers{
		GitHubURL: field("github"), Organisation: field("organisation"), PublicURL: field("public"),
		Model: Model{Name: field("model"), URL: field("url"), Key: field("key")},
	})
	answers, webhook, wrong := s.check(typed)
	if len(wrong) == 0 {
		wrong.note("check", s.checkModel(r.Context(), answers.Model))
	}
	state := rand.Text()
	if len(wrong) == 0 {
		wrong.note("disk", write(s.pendingFile(), pending{
			Browser: digest(cookieOf(r)), State: state, Expires: time.Now().Add(pendingFor), Webhook: webhook,
			Settings: Stored{GitHubURL: answers.GitHubURL, PublicURL: answers.PublicURL, Model: answers.Model},
		}))
	}
	if len(wrong) > 0 {
		s.showForm(w, http.StatusUnprocessableEntity, typed, wrong)
		return
	}

	manifest := s.manifest(answers, webhook, cmp.Or(r.Header.Get("Origin"), s.config.Address))
	encoded, _ := json.Marshal(manifest) // it holds only text
	render(w, http.StatusOK, "review", answers.GitHubURL, map[string]any{
		"Title": "Create the App", "GitHub": answers.GitHubURL, "Organisation": answers.Organisation, "PublicURL": answers.PublicURL,
		"Model": answers.Model.Name, "Manifest": manifest, "Encoded": string(encoded),
		"Action": app.RegistrationURL(answers.GitHubURL, answers.Organisation, state),
	})
}

// manifest has GitHub send the browser back to here, the address at which it has reached us, where its cookie is.
func (s *Server) manifest(answers Answers, webhook bool, here string) app.Manifest {
	var webhookURL string
	if webhook {
		webhookURL = answers.PublicURL + s.config.WebhookPath
	}
	// No two Apps on a GitHub share a name.
	name := "draftproof-" + cmp.Or(answers.Organisation, strings.ToLower(rand.Text()[:6]))
	manifest := app.NewManifest(name[:min(len(name), maxNameLength)], webhookURL)
	manifest.HomeURL = cmp.Or(answers.PublicURL, here)
	manifest.RedirectURL = here + createdPath
	manifest.SetupURL = manifest.HomeURL + InstalledPath
	manifest.CallbackURLs = slices.Compact([]string{
		cmp.Or(answers.PublicURL, s.config.Address) + s.config.CallbackPath, manifest.HomeURL + s.config.CallbackPath,
	})
	return manifest
}

// checkModel words its error for the form: a setting that the form asks for goes by its label.
func (s *Server) checkModel(ctx context.Context, chosen Model) error {
	model, err := s.config.Connect(chosen)
	if err == nil {
		ctx, cancel := context.WithTimeout(ctx, modelPatience)
		defer cancel()
		err = llm.Check(ctx, model)
	}
	if err == nil {
		return nil
	}
	var labels []string
	given := s.config.Given.Model
	for _, field := range [][3]string{
		{"DRAFTPROOF_MODEL_KEY", "the API key", given.Key}, {"DRAFTPROOF_MODEL_URL", "the base URL", given.URL}, {"DRAFTPROOF_MODEL", "the model", given.Name},
	} {
		if field[2] != "" {
			field[1] = field[0]
		}
		labels = append(labels, field[0], field[1])
	}
	return errors.New(strings.NewReplacer(labels...).Replace(redact.New(chosen.Key).String(err.Error())))
}
