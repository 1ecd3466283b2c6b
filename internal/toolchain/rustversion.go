package toolchain

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

var rustVersioned = &versioned{name: "Rust", programs: []string{"cargo", "rustc", "rustdoc"}, tools: []string{"rust"}, pin: rustPin}

// rustToolchain is the table in rust-toolchain.toml.
type rustToolchain struct {
	Channel, Profile    string
	Components, Targets []string
}

var (
	rustChannel = regexp.MustCompile(`^(stable|beta|nightly)(-\d{4}-\d\d-\d\d)?$`)
	rustHost    = regexp.MustCompile(`-(x86_64|aarch64|i686)-.*`)
)

func rustPin(p Project) (pin, bool) {
	// rustup prefers the older name, under which the file may also hold a bare channel.
	return p.nearestPin([]string{"rust-toolchain", "rust-toolchain.toml", toolVersions}, func(name, text string) (pin, bool) {
		var file struct{ Toolchain rustToolchain }
		if name == toolVersions || toml.Unmarshal([]byte(text), &file) != nil {
			if listed := listedVersions(name, text, "rust"); len(listed) > 0 {
				file.Toolchain.Channel = listed[0]
			}
		}
		return file.Toolchain.pin(p.Machine.Mirrors.Rustup), file.Toolchain.Channel != ""
	})
}

func (t rustToolchain) pin(mirror string) pin {
	channel := rustHost.ReplaceAllString(t.Channel, "")
	found := numberedPin(channel)
	if named := rustChannel.FindStringSubmatch(channel); named != nil {
		found.near = func(i Install) bool {
			_, kind, _ := strings.Cut(i.number(), "-")
			return kind == strings.TrimPrefix(named[1], "stable")
		}
		found.meets = found.near
		if named[2] != "" {
			found.meets = func(i Install) bool { return strings.HasPrefix(path.Base(i.Dir), channel) }
		}
	}
	if isRelease := found.meets; isRelease != nil {
		found.meets = func(i Install) bool { return isRelease(i) && t.isCompleteIn(i) }
	}

	components := t.Components
	if t.Profile != "minimal" && !strings.HasPrefix(channel, "nightly") {
		// The default profile, without its documentation. A nightly may lack them.
		components = append(slices.Clip(components), "rustfmt", "clippy")
	}
	d := newDownload("rust", "rustup", processor("x86_64", "aarch64")+"-unknown-linux-gnu", found.version)
	for _, component := range components {
		d.Argv = append(d.Argv, "--component="+component)
	}
	for _, target := range t.Targets {
		d.Argv = append(d.Argv, "--target="+target)
	}
	d.Env, d.sources = []string{"RUSTUP_DIST_SERVER=" + d.from(mirror, rustupServer)}, []string{"lib/rustlib"}
	found.download = d
	return found
}

func rustInstall(image *Image, sysroot, version string) Install {
	parts, _ := os.ReadFile(image.OnHost(path.Join(sysroot, "lib/rustlib/components")))
	return Install{Program: "cargo", Dir: sysroot, Version: version, Sources: []string{path.Join(sysroot, "lib/rustlib")}, parts: string(parts)}
}

// isCompleteIn is true also of an install that does not list its parts, such as a distribution's.
func (t rustToolchain) isCompleteIn(install Install) bool {
	parts := slices.Clone(t.Components)
	for _, target := range t.Targets {
		parts = append(parts, "rust-std-"+target)
	}
	return install.parts == "" || !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains("\n"+install.parts, "\n"+part) })
}
