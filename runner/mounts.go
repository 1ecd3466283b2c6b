//go:build linux

package runner

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// resolveMounts adds the default mounts, puts each mount before those inside
// it, and spells host folders as real absolute paths.
func resolveMounts(given []Mount) ([]Mount, error) {
	mounts := slices.Clone(given)
	for _, at := range []string{"/dev/shm", "/tmp", Home} {
		if !mounted(mounts, at) {
			mounts = append(mounts, Mount{At: at})
		}
	}
	slices.SortFunc(mounts, func(a, b Mount) int { return strings.Compare(a.At, b.At) })

	var failure error
	resolve := func(folder string) string {
		path, err := filepath.Abs(folder)
		if err == nil {
			path, err = filepath.EvalSymlinks(path)
		}
		if err != nil || folder == "" {
			failure = fmt.Errorf("cannot mount %q in the sandbox: it must be an existing folder", folder)
		}
		return path
	}
	for i, m := range mounts {
		mounts[i].Layers = nil
		for _, layer := range m.Layers {
			mounts[i].Layers = append(mounts[i].Layers, resolve(layer))
		}
		if m.Keep != "" {
			mounts[i].Keep = resolve(m.Keep)
		}
	}
	return mounts, failure
}

func (s *sandbox) addMounts(call *invocation, view view) {
	addLayers := func(layers ...string) {
		for _, layer := range layers {
			call.add("--overlay-src", view[layer])
		}
	}
	for _, m := range s.mounts {
		switch {
		case m.ReadOnly:
			// Not a bind: a socket in a read-only bind still takes connections.
			addLayers(s.runner.emptyLayer, m.Layers[0])
			call.add("--ro-overlay", m.At)
			if m.At != Workspace {
				call.maskCredentials(m.Layers[0], m.At)
			}
		case m.Keep != "":
			addLayers(s.runner.emptyLayer)
			addLayers(m.Layers...)
			holder := view[s.keeps.holderAt(m.At)]
			call.add("--overlay", filepath.Join(holder, upperName), filepath.Join(holder, workName), m.At)
		case len(m.Layers) > 0:
			// The writes go to the file system of the sandbox's root.
			addLayers(m.Layers...)
			call.add("--tmp-overlay", m.At)
		default:
			call.add("--size", strconv.FormatInt(withHeadroom(s.command.Limits.Disk), 10), "--tmpfs", m.At)
			call.tmpfs = append(call.tmpfs, m.At)
		}
	}
}
