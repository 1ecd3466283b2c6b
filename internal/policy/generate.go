package policy

// A Generator is a command that derives files from others.
type Generator struct {
	Run []string `json:"run"`
	// Outputs are globs, from the repository's root, of the files that are kept.
	Outputs []string `json:"outputs"`
}

// Matcher returns the test of whether a path is among the outputs.
func (g Generator) Matcher() func(path string) bool {
	outputs := compileGlobs(g.Outputs)
	return func(path string) bool { return outputs.match(Fold(path)) }
}

func generator(n *node) (Generator, error) {
	const example = `write each entry as {run: [buf, generate], outputs: ["gen/**"]}`
	var g Generator
	if len(n.fields) == 0 {
		return g, n.errorf("a generator needs its command and its outputs; " + example)
	}
	if err := (keys{"run": into(&g.Run, command), "outputs": into(&g.Outputs, pathGlobs)}).read(n); err != nil {
		return g, err
	}
	switch {
	case g.Run == nil:
		return g, n.errorf("the generator has no run; " + example)
	case len(g.Outputs) == 0:
		return g, n.errorf("the generator has no outputs, so nothing of it would be kept; " + example)
	}
	return g, nil
}
