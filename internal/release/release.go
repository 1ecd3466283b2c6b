// Package release says which build this is.
package release

import (
	"cmp"
	"runtime/debug"
)

// stamped is set by the linker where a build has no git history to go by, as in the image.
var stamped string

// Version is the release's tag, or for any other commit Go's pseudo-version, which names it.
func Version() string {
	info, _ := debug.ReadBuildInfo()
	return cmp.Or(stamped, info.Main.Version)
}
