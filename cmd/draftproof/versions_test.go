package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"testing"
)

// build runs a script in the desk's folder.
func (d *desk) build(script string) {
	d.t.Helper()
	command := exec.CommandContext(d.t.Context(), "sh", "-ec", "umask 022\n"+script)
	command.Dir = d.dir
	if output, err := command.CombinedOutput(); err != nil {
		d.t.Fatalf("%v: %s", err, output)
	}
}

func TestTryHonoursThePinnedNode(t *testing.T) {
	d := newDesk(t, proveAdd...)
	d.build(`for version in 7.0.0 8.1.0 9.2.0; do
			mkdir -p $version/bin; printf '#!/bin/sh\necho $0; echo v%s\n' $version > $version/bin/node; chmod +x $version/bin/node
		done
		name=node-v9.2.0-linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
		mkdir -p dist/v9.2.0; mv 9.2.0 $name; tar -czf dist/v9.2.0/$name.tar.gz $name
		cd dist/v9.2.0; sha256sum $name.tar.gz > SHASUMS256.txt`)
	mirror := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(d.dir, "dist"))))
	defer mirror.Close()
	d.withPolicy(fmt.Sprintf("toolchains: [%[1]s/7.0.0, %[1]s/8.1.0]\ndefaults: {registries: {node: %q}}\n", d.dir, mirror.URL))
	pin := func(version, expected string) {
		d.commit(map[string]string{".nvmrc": version + "\r\n", repoFile: "test: [sh, -c, 'node | grep " + expected + " && sh run.sh']\njunit: report.xml\n"})
		d.model.Script(proveAdd...)
	}

	pin("6.0.0", "v6")
	out, _ := d.exits(exitCannotTest, "try", "--issue", "add subtracts")
	d.holds(out, "pins Node 6.0.0, and the sandbox has 7.0.0, 8.1.0", "registries.node")
	if len(d.model.Requests()) > 0 {
		t.Error("the model was asked")
	}

	pin("v9.2.0", "v9.2.0")
	out, _ = d.exits(0, "try", "--dry-run")
	d.holds(out, "Node 9.2.0, pinned in .nvmrc, is not installed: set-up fetches it")
	out, _ = d.exits(0, "try", "--issue", "add subtracts")
	d.holds(out, "**Proven**")

	pin("8.1.3", "v8.1.0")
	out, _ = d.exits(0, "try", "--issue", "add subtracts")
	d.holds(out, "**Proven**", "**Not run:** Node 8.1.3", "8.1.0 ran in its place")
}

func TestTryRunsInTheChosenEnvironment(t *testing.T) {
	d := newDesk(t, proveAdd...)
	d.build(`mkdir -p image/opt/tools empty; cd image
		for p in /bin/sh /bin/grep /usr/bin/basename; do cp --parents -L $p $(ldd $p | grep -o '/[^ ]*') .; done
		printf '#!/bin/sh\n[ "$GREETING" = hello ] && [ ! -e /usr/bin/git ] && sh run.sh\n' > opt/tools/check; chmod +x opt/tools/check`)
	d.withPolicy(fmt.Sprintf(`environments:
  small: {root: %[1]s/image, path: /opt/tools, env: {GREETING: hello}, repositories: "octo-org/*"}
  empty: {root: %[1]s/empty, repositories: "**"}
  theirs: {root: %[1]s/image, repositories: other/calc}
`, d.dir))
	in := func(name string, want exitStatus) string {
		d.commit(map[string]string{repoFile: "environment: " + name + "\ntest: check\njunit: report.xml\n"})
		out, _ := d.exits(want, "try", "--issue", "add subtracts", "--repo", "octo-org/calc")
		return out
	}
	d.holds(in("theirs", exitCannotTest), "no environment `theirs`", "on offer: `empty`, `small`.")
	d.holds(in("empty", exitCannotTest), "cannot start a shell")
	if len(d.model.Requests()) > 0 {
		t.Error("the model was asked")
	}
	d.holds(in("Small", 0), "**Proven**")
}
