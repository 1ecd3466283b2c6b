package setup

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/draftproof/draftproof/app"
)

// Stored is what set-up keeps. It is one file, so that a crash leaves all of it or nothing.
type Stored struct {
	GitHubURL string           `json:"github_url"`
	PublicURL string           `json:"public_url,omitempty"`
	Model     Model            `json:"model"`
	App       app.Registration `json:"app,omitzero"`
}

// Model is a model as the settings name one. Key belongs to this protocol and URL alone.
type Model struct {
	Name string `json:"name"`
	URL  string `json:"url,omitempty"`
	Key  string `json:"key,omitempty"`
}

// Secrets lists what must never be shown.
func (s Stored) Secrets() []string {
	return []string{s.Model.Key, s.App.PrivateKey, s.App.WebhookSecret, s.App.ClientSecret}
}

// File is where the settings are stored.
func File(dataDir string) string { return filepath.Join(dataDir, "settings.json") }

// Load returns the zero Stored if set-up has not been done.
func Load(dataDir string) (stored Stored, err error) {
	if err := read(File(dataDir), &stored); err != nil {
		return Stored{}, fmt.Errorf("the stored settings cannot be read: run this as the service's user, or restore the file, or delete it to set up again: %w", err)
	}
	return stored, nil
}

// read leaves value as it is if there is no file. Its errors quote none of the content.
func read(path string, value any) error {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil
	} else if err != nil {
		return err
	}
	if json.Unmarshal(bytes.TrimPrefix(content, []byte("\uFEFF")), value) != nil {
		return fmt.Errorf("%s is not the JSON that set-up wrote", path)
	}
	return nil
}

// write replaces a file in one step that outlasts a power cut. Only this user can read it, from its first byte.
func write(path string, value any) error {
	content, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(append(content, '\n'))
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
