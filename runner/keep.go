//go:build linux

package runner

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// The two folders in a holder.
const (
	upperName = "upper"
	workName  = "work"
)

// keep is a Keep folder in use. An overlay needs a work folder on the same
// mount, and the sandbox's user may be barred from the parent, so both go into
// a holder of that user's own. The move also keeps two commands from sharing it.
type keep struct{ at, origin, holder string }

func (k keep) upper() string { return filepath.Join(k.holder, upperName) }

type keeps []keep

// borrowKeeps returns what must be given back, also when it fails.
func borrowKeeps(mounts []Mount, uid, gid int) (keeps, error) {
	var borrowed keeps
	for _, m := range mounts {
		if m.Keep == "" {
			continue
		}
		k, err := borrow(m, uid, gid)
		if err != nil {
			return borrowed, fmt.Errorf("cannot keep the sandbox's writes in %s: %w", m.Keep, err)
		}
		borrowed = append(borrowed, k)
	}
	return borrowed, nil
}

func borrow(m Mount, uid, gid int) (keep, error) {
	info, err := os.Stat(m.Keep)
	if err != nil {
		return keep{}, err
	}
	if !info.IsDir() || int(info.Sys().(*syscall.Stat_t).Uid) != uid {
		return keep{}, fmt.Errorf("it must be a folder that belongs to user %d", uid)
	}
	holder, err := os.MkdirTemp(filepath.Dir(m.Keep), ".sandbox-")
	if err != nil {
		return keep{}, err
	}
	k := keep{at: m.At, origin: m.Keep, holder: holder}
	work := filepath.Join(holder, workName)
	err = errors.Join(os.Mkdir(work, 0o700), os.Chown(work, uid, gid), os.Chown(holder, uid, gid))
	if err == nil {
		err = os.Rename(k.origin, k.upper())
	}
	if err != nil {
		return keep{}, errors.Join(err, os.RemoveAll(holder))
	}
	return k, nil
}

func (ks keeps) holderAt(at string) string {
	return ks[slices.IndexFunc(ks, func(k keep) bool { return k.at == at })].holder
}

func (ks keeps) giveBack() error {
	var errs []error
	for _, k := range ks {
		// The command may have made its folder read-only, which would bar the move.
		errs = append(errs, os.Chmod(k.upper(), 0o755), os.Rename(k.upper(), k.origin))
		// The kernel's own folder has mode 0, and is missing if the mount failed.
		_ = os.Chmod(filepath.Join(k.holder, workName, "work"), 0o700)
		errs = append(errs, os.RemoveAll(k.holder))
	}
	return errors.Join(errs...)
}
