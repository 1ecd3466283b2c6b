//go:build contract

package app

import (
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakehub/contract"
)

func TestInspectionKeepsToGitHubsDescription(t *testing.T) {
	f := startWith(t, fakehub.Config{Observe: contract.Observer(t)}, fakehub.Seed{DefaultBranch: "release/2.x", Files: map[string]string{"README.md": "hello\n"}})
	f.remote.Protect(f.base)
	_, err := f.app.Profile(f.ctx)
	f.must(err)
	_, err = f.app.Hook(f.ctx)
	f.must(err)
	_, err = f.app.LatestDeliveries(f.ctx)
	f.must(err)
	if protection, err := f.repo.Protection(f.ctx, f.base); err != nil || protection != UnreadableProtection {
		t.Errorf("protection %d, error %v", protection, err)
	}
}
