//go:build contract

package poll

import (
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakehub/contract"
)

// With this tag, every exchange of every test here is held to GitHub's OpenAPI description.
func init() {
	observeGitHub = func(t testing.TB, config *fakehub.Config) { config.Observe = contract.Observer(t) }
}
