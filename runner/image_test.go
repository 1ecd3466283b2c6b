package runner

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// smallImage holds the host's shell with its libraries, and what script adds in its root.
func smallImage(t *testing.T, script string) *Image {
	t.Helper()
	build := exec.CommandContext(t.Context(), "sh", "-ec",
		`umask 022; for p in /bin/sh /bin/cat; do cp --parents -L $p $(ldd $p | grep -o '/[^ ]*') .; done; `+script)
	build.Dir = tempDir(t)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return &Image{Root: build.Dir}
}

func inImage(t *testing.T, image *Image, script string) string {
	t.Helper()
	command := shell(script)
	command.Image, command.Env = image, []string{"BOTH=command"}
	result, err := newRunner(t).Run(t.Context(), command)
	if err != nil || result.ExitCode != 0 {
		t.Fatalf("%v: exit %d: %s", err, result.ExitCode, result.Output)
	}
	return strings.Join(strings.Fields(string(result.Output)), " ")
}

func TestAnImageReplacesTheSystem(t *testing.T) {
	image := smallImage(t, `mkdir -p opt/php/bin etc/php home/app usr/local/etc tmp proc dev; mkdir -m 700 root
		printf '#!/bin/sh\necho php\n' > opt/php/bin/php; chmod 755 opt/php/bin/php; ln -s /opt/php/bin tools
		echo ini > etc/php/php.ini; echo release > etc/os-release; echo profile > home/app/.profile; echo old > tmp/old
		echo token > etc/npmrc; echo token > usr/local/etc/npmrc; echo root > etc/passwd`)
	image.Path, image.Env = []string{"/tools"}, []string{"OWN=image", "BOTH=image"}
	got := inImage(t, image, `php; cat /etc/php/php.ini /etc/os-release /home/app/.profile /usr/local/etc/npmrc; echo $OWN $BOTH
		for f in /usr/bin/env /etc/npmrc /tmp/old; do [ ! -e $f ] || echo sees $f; done
		for f in /opt/php/bin/php /opt/new /etc/os-release /etc/new /new; do ! (: > $f) 2>/dev/null || echo wrote $f; done
		: > /tmp/new; : > ~/new; read user < /etc/passwd; echo ${user%%:*}`)
	if want := "php ini release profile image command sandbox"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLinksDoNotLeadOutOfAnImage(t *testing.T) {
	outside := tempDir(t)
	must(t, os.WriteFile(filepath.Join(outside, "file"), []byte("outside"), 0o644))
	climb := strings.Repeat("../", 20) + outside
	image := smallImage(t, `mkdir etc opt; echo inside > opt/file; ln -s /opt within; ln -s `+outside+` usr; ln -s `+climb+` srv
		ln -s `+outside+` home; ln -s `+outside+` opt/out; ln -s `+outside+`/file etc/issue; ln -s `+outside+`/file etc/hosts`)
	leaving := []string{"/usr/file", "/srv/file", "/home/file", "/opt/out/file", "/etc/issue"}
	if got := inImage(t, image, "cat /within/file "+strings.Join(leaving, " ")+" 2>/dev/null || :"); got != "inside" {
		t.Errorf("the sandbox read %q", got)
	}
	for _, name := range leaving {
		if host, err := image.Resolve(name); err == nil {
			t.Errorf("%s resolves to %s", name, host)
		}
	}
	if host, err := image.Resolve("/within/file"); err != nil || !strings.HasSuffix(host, filepath.Base(image.Root)+"/opt/file") {
		t.Errorf("a link within the image resolves to %q, %v", host, err)
	}
	entries, _ := os.ReadDir(outside)
	if content, _ := os.ReadFile(filepath.Join(outside, "file")); len(entries) != 1 || string(content) != "outside" {
		t.Errorf("the folder outside now holds %v and %q", entries, content)
	}
}

func TestAnImageShowsNoSocketOfItsOwnFolders(t *testing.T) {
	image := smallImage(t, "mkdir etc")
	t.Chdir(image.Root)
	listener, err := new(net.ListenConfig).Listen(t.Context(), "unix", "etc/socket")
	must(t, err)
	defer listener.Close()
	if got := inImage(t, image, "[ -e /etc/socket ] || echo absent"); got != "absent" {
		t.Error("the socket is there")
	}
}

func TestTheHostIsNoImage(t *testing.T) {
	link := filepath.Join(tempDir(t), "image")
	must(t, os.Symlink("/", link))
	for _, root := range []string{link, link + "-absent"} {
		_, err := newRunner(t).Run(t.Context(), Command{Argv: []string{"true"}, Image: &Image{Root: root}})
		if err == nil || !strings.Contains(err.Error(), "unpacked image") {
			t.Errorf("%s: %v", root, err)
		}
	}
}
