package toolchain

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var nodeVersioned = &versioned{
	name: "Node", programs: []string{"node", "npm", "npx"}, wrappers: []string{"pnpm", "yarn"}, tools: nodeTools, pin: nodeVersionPin, use: useNode,
}

var (
	nodeTools = []string{"nodejs", "node"}
	// nodeCodenames are those of the long-term releases 4, 6, 8 and so on.
	nodeCodenames = strings.Fields("argon boron carbon dubnium erbium fermium gallium hydrogen iron jod krypton")
	nodeCodename  = regexp.MustCompile(`^lts[/-]([a-z]{1,20})$`)
)

func nodeVersionPin(p Project) (pin, bool) {
	return p.listedPin([]string{".nvmrc", ".node-version"}, nodeTools, func(version string) pin {
		found := numberedPin(version)
		never := func(Install) bool { return false }
		switch codename := nodeCodename.FindStringSubmatch(version); {
		// A pin that floats names no release, so one that is installed will do.
		case slices.Contains([]string{"node", "stable", "latest", "current", "lts", "lts/*", "lts/latest"}, version):
			found.meets, found.near = func(Install) bool { return true }, never
			return found
		case codename != nil && slices.Contains(nodeCodenames, codename[1]):
			found = numberedPin(strconv.Itoa(4 + 2*slices.Index(nodeCodenames, codename[1])))
		case codename != nil:
			found = pin{version: "lts/" + codename[1], meets: never, near: never}
		case found.meets != nil:
			// Node's releases break nothing within a major version, as others' do not within a minor one.
			found.near = func(i Install) bool { return within(i.number(), firstNumbers(found.version, 1)) }
		}
		found.download = newDownload("node", "node")
		dist := found.download.from(p.Machine.Mirrors.Node, "https://nodejs.org/dist")
		found.download.Argv = append(found.download.Argv, dist, "linux-"+processor("x64", "arm64"), found.version)
		return found
	})
}

// useNode keeps node-gyp from downloading the headers that Node came with.
func useNode(p *Project, node Install) {
	p.Env = append(p.Env, "npm_config_nodedir="+cmp.Or(node.Dir, "/usr"))
}
