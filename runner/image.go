//go:build linux

package runner

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// leftOutOfImage are the places of a running system, and settings that may hold credentials.
var leftOutOfImage = []string{
	"/proc", "/dev", "/sys", "/run",
	"/etc/shadow", "/etc/gshadow", "/etc/resolv.conf", "/etc/npmrc", "/etc/yarnrc", "/etc/pip.conf", "/etc/gitconfig", "/etc/gemrc",
}

// Resolve returns where a path inside the image is on the host. Links are followed as the sandbox follows them, never out of Root.
func (i Image) Resolve(inside string) (string, error) {
	root, err := unix.Open(i.Root, unix.O_PATH|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return "", &fs.PathError{Op: "open", Path: i.Root, Err: err}
	}
	defer unix.Close(root)
	fd, err := 0, error(unix.EAGAIN)
	for err == unix.EAGAIN { //nolint:errorlint // A bare errno: the kernel asks for another try after any rename or mount.
		fd, err = unix.Openat2(root, inside, &unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC, Resolve: unix.RESOLVE_IN_ROOT | unix.RESOLVE_NO_MAGICLINKS})
	}
	if err != nil {
		return "", &fs.PathError{Op: "open", Path: filepath.Join(i.Root, inside), Err: err}
	}
	defer unix.Close(fd)
	return os.Readlink(descriptorPath(fd))
}

// addSystem shows the command's image, or else the host's programs.
func (s *sandbox) addSystem(call *invocation, view view) {
	if s.imageRoot == "" {
		call.add(s.runner.system...)
	} else {
		s.addImageFolder(call, view, "/")
	}
	for _, prefix := range []string{"/usr", "/usr/local"} {
		call.maskCredentials(s.imageRoot+prefix, prefix)
	}
}

// addImageFolder shows a folder's entries one by one. A link is made anew, so it means a place in
// the sandbox. None stands on the way to what the sandbox adds, since bwrap would follow it on the host.
func (s *sandbox) addImageFolder(call *invocation, view view, folder string) {
	entries, err := os.ReadDir(filepath.Join(s.imageRoot, folder))
	call.fail(err)
	own := s.ownPaths()
	for _, entry := range entries {
		at := path.Join(folder, entry.Name())
		info, err := entry.Info()
		switch {
		case err != nil:
			call.fail(err)
		case slices.Contains(own, at), slices.Contains(leftOutOfImage, at), info.IsDir() && !s.runner.mayEnter(info):
		case slices.ContainsFunc(own, func(p string) bool { return strings.HasPrefix(p, at+"/") }):
			if info.IsDir() {
				s.addImageFolder(call, view, at)
			}
		case info.IsDir():
			call.add("--overlay-src", view[s.runner.emptyLayer], "--overlay-src", view[s.imageRoot]+at, "--ro-overlay", at)
		case info.Mode().IsRegular():
			call.add("--ro-bind", view[s.imageRoot]+at, at)
		case info.Mode()&fs.ModeSymlink != 0:
			target, err := os.Readlink(s.imageRoot + at)
			call.fail(err)
			call.add("--symlink", target, at)
		}
	}
}

// ownPaths are where the sandbox puts something itself.
func (s *sandbox) ownPaths() []string {
	own := []string{certificatesPath, javaTrustStorePath}
	for _, file := range syntheticEtc {
		own = append(own, file.path)
	}
	for _, m := range s.mounts {
		own = append(own, m.At)
	}
	return own
}

func (r *Runner) mayEnter(folder fs.FileInfo) bool {
	return folder.Mode()&0o005 == 0o005 || int(folder.Sys().(*syscall.Stat_t).Uid) == r.uid
}

// resolveImage gives the real path of an image's root, or "" for no image.
func resolveImage(image *Image) (string, error) {
	if image == nil {
		return "", nil
	}
	root, err := image.Resolve("/")
	if err != nil || root == "/" {
		return "", fmt.Errorf("cannot use %q as the sandbox's system: it must be the folder of an unpacked image", image.Root)
	}
	return root, nil
}
