package attempt

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/internal/workspace"
	"github.com/draftproof/draftproof/runner"
)

// NewWorkshop keeps its checkouts and caches in dataDir, which must exist. It fails if the sandbox does not work.
func NewWorkshop(ctx context.Context, dataDir string, toolchains []string, model llm.Model, redactor *redact.Redactor) (*Workshop, error) {
	// The editor takes a link on the way to a cache for one that repository code planted.
	dataDir, err := filepath.EvalSymlinks(dataDir)
	if err != nil {
		return nil, err
	}
	sandbox, err := runner.New(ctx, runner.Config{Dir: filepath.Join(dataDir, "sandbox")})
	if err != nil {
		return nil, err
	}
	uid, gid := sandbox.Owner()
	store, err := workspace.Open(workspace.Config{Dir: filepath.Join(dataDir, "workspaces"), UID: uid, GID: gid})
	if err != nil {
		return nil, err
	}
	for _, folder := range toolchains {
		if _, err := os.ReadDir(folder); err != nil {
			return nil, fmt.Errorf("DRAFTPROOF_POLICY: `toolchains` must list folders: %w", err)
		}
	}
	// Asking each language's programs takes a moment, so it happens beside the rest of the start.
	installs := sync.OnceValue(func() []toolchain.Install { return toolchain.Locate(context.WithoutCancel(ctx), toolchains, dataDir) })
	go installs()
	return &Workshop{Runner: sandbox, Store: store, Installs: installs, Model: model, Redactor: redactor}, nil
}
