package main

import (
	"context"
	"fmt"
	"os/exec"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/linux"
	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/redact"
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
	return attempt.NewWorkshop(ctx, dataDir, toolchains, model, redactor)
}

// priceOf is nil for a model with no price, which tokens alone then cap.
func priceOf(operator *policy.Policy, model string) *policy.Price {
	if price, known := operator.Price(model); known {
		return &price
	}
	return nil
}
