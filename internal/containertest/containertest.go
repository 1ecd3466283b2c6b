// Package containertest starts containers for tests, on a Docker daemon of this machine.
package containertest

import (
	"context"
	"errors"
	"fmt"

	"github.com/moby/moby/api/types/container"
	"github.com/testcontainers/testcontainers-go"
)

// ErrNoDocker says that no daemon answers.
var ErrNoDocker = errors.New("no Docker daemon answers")

// Run starts a container on the network "host" or "none", which even a daemon with no bridge has.
func Run(ctx context.Context, network string, request testcontainers.ContainerRequest) (testcontainers.Container, error) {
	var options []testcontainers.GenericProviderOption
	// The provider's network is also the reaper's, which needs the bridge.
	if testcontainers.ReadConfig().Config.RyukDisabled {
		options = append(options, testcontainers.DefaultNetwork(network)) //nolint:staticcheck // Nothing else keeps it from making a bridge.
	}
	provider, err := testcontainers.ProviderDocker.GetProvider(options...)
	if err == nil {
		err = provider.Health(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoDocker, err)
	}
	modify := request.HostConfigModifier
	request.HostConfigModifier = func(host *container.HostConfig) {
		host.NetworkMode = container.NetworkMode(network)
		modify(host)
	}
	started, err := provider.RunContainer(ctx, request)
	if err != nil {
		return nil, errors.Join(err, testcontainers.TerminateContainer(started))
	}
	return started, nil
}
