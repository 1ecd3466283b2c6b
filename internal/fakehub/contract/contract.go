//go:build contract

// Package contract holds HTTP exchanges and webhook payloads to GitHub's own
// OpenAPI description, which it reads from the folder named by
// DRAFTPROOF_CONTRACT_DIR. Without that folder, a test that uses it fails.
package contract

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
)

const dirVariable = "DRAFTPROOF_CONTRACT_DIR"

var errNoDir = errors.New("set " + dirVariable + " to the folder that holds rest.json and webhook-schemas.json")

// Dir is the folder of GitHub's descriptions and example payloads.
func Dir(t testing.TB) string {
	t.Helper()
	dir := os.Getenv(dirVariable)
	if dir == "" {
		t.Fatal(errNoDir)
	}
	return dir
}

func load(name string) (*openapi3.T, error) {
	dir := os.Getenv(dirVariable)
	if dir == "" {
		return nil, errNoDir
	}
	return openapi3.NewLoader().LoadFromFile(filepath.Join(dir, name))
}

var webhookSchemas = sync.OnceValues(func() (*openapi3.T, error) { return load("webhook-schemas.json") })

// CheckWebhook reports how a payload departs from the schema of its event and action.
func CheckWebhook(event string, body []byte) error {
	description, err := webhookSchemas()
	if err != nil {
		return err
	}
	var payload map[string]any
	if err := json.Unmarshal(body, &payload); err != nil {
		return fmt.Errorf("webhook %s: %w", event, err)
	}
	kind := event + ".none"
	if action, ok := payload["action"].(string); ok {
		kind = event + "." + action
	}
	// These have no schema of their own, and carry the pull request as "opened" does.
	if kind == "pull_request.edited" || kind == "pull_request.reopened" {
		kind, payload["action"] = "pull_request.opened", "opened"
	}
	names, _ := description.Extensions["x-schema-for"].(map[string]any)
	name, _ := names[kind].(string)
	schema := description.Components.Schemas[name]
	if schema == nil {
		return fmt.Errorf("webhook %s is not described", kind)
	}
	if err := schema.Value.VisitJSON(payload, openapi3.MultiErrors()); err != nil {
		return fmt.Errorf("webhook %s: %w", kind, err)
	}
	return nil
}
