package pgtest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/moby/moby/api/types/container"
	"github.com/testcontainers/testcontainers-go"
	"github.com/testcontainers/testcontainers-go/wait"

	"github.com/draftproof/draftproof/internal/containertest" //nolint:depguard // Test support, as this package is.
	"github.com/draftproof/draftproof/internal/postgres"      //nolint:depguard // This is that package's own test support.
)

// startContainer serves from Postgres's official image. It has no network: its socket is in dir, which only we can enter.
func startContainer(ctx context.Context, dir string) (cluster postgres.Cluster, stop func() error, err error) {
	// Backups are tested with this machine's pg_dump, which takes only its own version.
	major, err := postgres.InstalledMajor(ctx)
	if err != nil {
		return "", nil, err
	}
	sockets := filepath.Join(dir, "sockets")
	if err := errors.Join(os.Mkdir(sockets, 0o777), os.Chmod(sockets, 0o777)); err != nil {
		return "", nil, err
	}
	server, err := containertest.Run(ctx, "none", testcontainers.ContainerRequest{
		Image: fmt.Sprint("postgres:", major),
		Env:   map[string]string{"POSTGRES_HOST_AUTH_METHOD": "trust"},
		Cmd:   append([]string{"postgres", "-c", "unix_socket_directories=/var/run/postgresql,/sockets"}, postgres.ThrowawayArguments()...),
		// The image's first start serves once to set itself up, and then again.
		WaitingFor:         wait.ForLog("ready to accept connections").WithOccurrence(2),
		HostConfigModifier: func(host *container.HostConfig) { host.Binds = []string{sockets + ":/sockets:z"} },
	})
	if err != nil {
		return "", nil, err
	}
	cluster, stop = postgres.Cluster(sockets), func() error { return testcontainers.TerminateContainer(server) }
	if err := cluster.CreateRoles(ctx); err != nil {
		return "", nil, errors.Join(err, stop())
	}
	return cluster, stop, nil
}
