//go:build linux

package runner

import (
	"errors"
	"fmt"
	"os"
)

// gate holds a sandbox's init, after its mounts and before the command, until the service lets it go on.
//
// --block-fd alone would not do: it also opens when the service dies, and --die-with-parent binds init only
// once the command is forked. So the seccomp filter, which bwrap reads next, is withheld until init waits for it.
// If the service dies during the mounts, the filter is empty, the kernel refuses it, and nothing runs.
type gate struct {
	block, seccomp *os.File
	filter         []byte
}

func (i *invocation) gate(filter []byte) *gate {
	return &gate{block: i.pipeTo("--block-fd"), seccomp: i.pipeTo("--seccomp"), filter: filter}
}

// pipeTo returns the end to write to, or nil if the call has failed.
func (i *invocation) pipeTo(option string) *os.File {
	reader, writer, err := os.Pipe()
	if err != nil {
		i.fail(err)
		return nil
	}
	i.add(option, i.inherit(reader))
	return writer
}

// open returns once the mounts are made and the command may start.
func (g *gate) open() error {
	if _, err := g.block.Write([]byte{0}); err != nil {
		return err
	}
	// Init closes its end when it has the byte, which poll reports unasked.
	if !await(int(g.block.Fd()), 0, startTimeout) {
		return fmt.Errorf("its mounts took longer than %s", startTimeout)
	}
	_, err := g.seccomp.Write(g.filter)
	return errors.Join(err, g.seccomp.Close())
}

func (g *gate) close() {
	g.block.Close()
	g.seccomp.Close()
}
