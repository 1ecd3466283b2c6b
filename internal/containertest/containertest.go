// Package containertest starts containers for tests, on a Docker daemon of this machine.
package containertest

import (
	"context"
	"errors"
	"fmt"

	"github.com/testcontainers/testcontainers-go"
)

// ErrNoDocker says that no daemon answers.
var ErrNoDocker = errors.New("no Docker daemon answers")

// Run starts a container on the network "host" or "none", which even a daemon with no bridge has.
func Run(ctx context.Context, network string, request testcontainers.ContainerRequest) (testcontainers.Container, error) {
	provider, err := testcontainers.ProviderDocker.GetProvider(testcontainers.DefaultNetwork(network))
	if err == nil {
		err = provider.Health(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoDocker, err)
	}
	container, err := provider.RunContainer(ctx, request)
	if err != nil {
		return nil, errors.Join(err, testcontainers.TerminateContainer(container))
	}
	return container, nil
}
