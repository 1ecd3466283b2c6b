package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/linux"
	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/internal/workspace"
	"github.com/draftproof/draftproof/runner"
)

// newWorkshop fails if the sandbox does not work: there is no mode without one.
func newWorkshop(ctx context.Context, dataDir string, toolchains []string, model llm.Model, redactor *redact.Redactor) (*attempt.Workshop, error) {
	if err := linux.Require(); err != nil {
		return nil, err
	}
	if _, err := exec.LookPath("git"); err != nil {
		return nil, fmt.Errorf("git is not installed: run `sudo apt-get install git`: %w", err)
	}
	if err := makeDataDir(dataDir); err != nil {
		return nil, err
	}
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
	return &attempt.Workshop{Runner: sandbox, Store: store, Installs: installs, Model: model, Redactor: redactor}, nil
}

// priceOf is nil for a model with no price, which tokens alone then cap.
func priceOf(operator *policy.Policy, model string) *policy.Price {
	if price, known := operator.Price(model); known {
		return &price
	}
	return nil
}
