//go:build image

package main

import (
	"io"
	"maps"
	"strings"
	"testing"

	"github.com/moby/moby/api/types/container"
	"github.com/testcontainers/testcontainers-go"
	"github.com/testcontainers/testcontainers-go/exec"

	"github.com/draftproof/draftproof/internal/containertest"
)

func (b *lockedBuffer) Accept(log testcontainers.Log) { _, _ = b.Write(log.Content) }

// The container has the rights that compose.yaml gives it, and the machine's network, where the stand-ins are.
func TestTheMainJobRunsInsideTheImage(t *testing.T) {
	w := newWorld(t, solve...).withEmbeddedDatabase()
	env := maps.Clone(w.env)
	maps.DeleteFunc(env, func(name, _ string) bool {
		return !strings.HasPrefix(name, "DRAFTPROOF_") || name == "DRAFTPROOF_DATA_DIR" || name == "DRAFTPROOF_PRIVATE_KEY_FILE"
	})
	env["DRAFTPROOF_PRIVATE_KEY"] = string(w.hub.PrivateKey)
	service, err := containertest.Run(t.Context(), "host", testcontainers.ContainerRequest{
		Image: "draftproof", Env: env, Tmpfs: map[string]string{"/tmp": ""},
		LogConsumerCfg: &testcontainers.LogConsumerConfig{Consumers: []testcontainers.LogConsumer{&w.logs}},
		HostConfigModifier: func(host *container.HostConfig) {
			host.CapDrop, host.ReadonlyRootfs = []string{"ALL"}, true
			host.SecurityOpt = []string{"no-new-privileges", "seccomp=unconfined", "apparmor=unconfined"}
			host.MaskedPaths, host.ReadonlyPaths = []string{}, []string{} // systempaths=unconfined
		},
	})
	w.must(err)
	testcontainers.CleanupContainer(t, service)
	inside := func(command ...string) string {
		code, stream, err := service.Exec(t.Context(), command, exec.Multiplexed())
		w.must(err)
		output, err := io.ReadAll(stream)
		if w.must(err); code != 0 {
			t.Errorf("%q ended with %d:\n%s", command, code, output)
		}
		return string(output)
	}

	// The repository's test passes only if every language starts in the sandbox.
	const languages = "go version && node -v && npm -v && python3 -m venv /tmp/v && cargo -V && java -version && mvn -v || exit 1\n"
	repo := w.awaitListening(0).newRepo(map[string]string{"test.sh": languages + calculator["test.sh"]})
	w.untilOpened(w.label(repo))
	contains(t, repo.Pulls()[0].Body, "**Passing**")
	equal(t, inside("id", "-u"), "10001\n")
	contains(t, inside("draftproof", "runs"), "published")
	inside("draftproof", "audit", "verify")
	inside("draftproof", "backup", "/tmp/backup.zip")
}
