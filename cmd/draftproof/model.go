package main

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"os"
	"strings"

	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/llm/anthropic"
	"github.com/draftproof/draftproof/internal/llm/compatible"
	"github.com/draftproof/draftproof/internal/llm/openai"
)

type modelFlags struct {
	Model        string `env:"DRAFTPROOF_MODEL" placeholder:"PROTOCOL/ID" help:"anthropic/ID, openai/ID or compatible/ID. Naming one is consent to send code to its host."`
	ModelURL     string `env:"DRAFTPROOF_MODEL_URL" placeholder:"URL" help:"The model's base URL, if it is not the provider's."`
	ModelImages  string `env:"DRAFTPROOF_MODEL_IMAGES" placeholder:"yes|no" help:"Whether the model gets screenshots. By default only Anthropic's and OpenAI's models that can see do."`
	ModelKeyFile string `env:"DRAFTPROOF_MODEL_KEY_FILE" placeholder:"FILE" help:"Holds DRAFTPROOF_MODEL_KEY. At the provider's own URL, its usual key variable works too."`

	storedKey string
}

var protocols = map[string]struct {
	connect     func(llm.Endpoint) llm.Model
	keyVariable string
}{
	"anthropic":  {anthropic.New, "ANTHROPIC_API_KEY"},
	"openai":     {openai.New, "OPENAI_API_KEY"},
	"compatible": {compatible.New, ""},
}

var imageSettings = map[string]*bool{"": nil, "yes": new(true), "true": new(true), "no": new(false), "false": new(false)}

// model is the resolved form of modelFlags.
type model struct {
	llm.Model
	name, key string
	remote    bool
}

func (f modelFlags) resolve() (model, error) {
	const forms = "anthropic/ID, openai/ID or compatible/ID"
	if f.Model == "" {
		return model{}, errors.New("DRAFTPROOF_MODEL is not set: name the model that may see your code, as " + forms)
	}
	name, id, _ := strings.Cut(f.Model, "/")
	protocol, known := protocols[strings.ToLower(name)]
	if !known || id == "" {
		return model{}, fmt.Errorf("DRAFTPROOF_MODEL is %q: write it as %s", f.Model, forms)
	}
	key, err := secretOr("DRAFTPROOF_MODEL_KEY", f.ModelKeyFile, f.storedKey)
	if err != nil {
		return model{}, err
	}

	sees, known := imageSettings[strings.ToLower(strings.TrimSpace(f.ModelImages))]
	if !known {
		return model{}, fmt.Errorf("DRAFTPROOF_MODEL_IMAGES is %q: set it to yes or no, or leave it unset", f.ModelImages)
	}

	remote := true
	switch {
	case f.ModelURL != "":
		address, err := httpURL("DRAFTPROOF_MODEL_URL", f.ModelURL)
		if err != nil {
			return model{}, err
		}
		remote = !isLocal(address.Hostname())
	case protocol.keyVariable == "":
		return model{}, errors.New("DRAFTPROOF_MODEL_URL is not set: a compatible model needs its server's base URL, such as http://127.0.0.1:11434/v1")
	case key == "":
		// The provider's usual variable is for the provider's own URL only.
		if key = os.Getenv(protocol.keyVariable); key == "" {
			return model{}, fmt.Errorf("DRAFTPROOF_MODEL_KEY is not set: set it, or %s, to your API key", protocol.keyVariable)
		}
	}
	return model{Model: protocol.connect(llm.Endpoint{Model: id, URL: f.ModelURL, Key: key, Sees: sees}), name: f.Model, key: key, remote: remote}, nil
}

// isLocal goes by the address alone: a name could resolve to anywhere.
func isLocal(host string) bool {
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && (ip.IsLoopback() || ip.IsPrivate())
}

// httpURL never quotes the value, which may be a secret.
func httpURL(setting, value string) (*url.URL, error) {
	address, err := url.Parse(value)
	if err != nil || address.Host == "" || address.Scheme != "https" && address.Scheme != "http" {
		return nil, fmt.Errorf("%s is not a URL: it must start with https:// or http://", setting)
	}
	return address, nil
}
