package agent

import (
	"encoding/json"
	"fmt"
	"strings"
)

const maxGeneratorsBytes = 8 << 10

// Generator is a command whose writes to Outputs, which are globs, join the edits.
type Generator struct {
	Argv    []string
	Dir     string
	Outputs []string
}

func (m *composition) generators(generators []Generator) {
	if len(generators) == 0 {
		return
	}
	m.say("This repository has generators. Don't edit their outputs: change what those are made from, then call run with exactly the argv and dir below. " +
		"Unlike any other command's, a generator's outputs are kept as your edits, so you can then build against them. They also run when you finish. " +
		"A generated test proves nothing, so write your own.")
	var list strings.Builder
	for _, g := range generators {
		argv, _ := json.Marshal(g.Argv) // strings always encode
		fmt.Fprintf(&list, "argv %s, dir %q, outputs %q\n", argv, g.Dir, g.Outputs)
	}
	m.quote("generators", list.String(), maxGeneratorsBytes)
}
