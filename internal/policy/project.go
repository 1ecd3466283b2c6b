package policy

import "slices"

// A Project holds the keys that say how one project is set up and tested.
type Project struct {
	Dir      string // where commands run: "." for the root, empty if the file does not say
	Setup    [][]string
	SetupSet bool // Setup replaces the detected set-up, even when it is empty
	Test     []string
	NoTests  bool     // test: none
	JUnit    []string // globs, below Dir, of the reports that Test writes
	Checks   [][]string
	Format   [][]string
	Generate []Generator
	Services []Service
	Env      map[string]string
	// Environment names one of the operator's, in lower case.
	Environment string
}

func (p *Project) keys() keys {
	return keys{
		"dir":         into(&p.Dir, textAs(parseDir)),
		"setup":       into(&p.Setup, commands),
		"test":        p.readTest,
		"junit":       into(&p.JUnit, listOf(textAs(parseReport))),
		"checks":      into(&p.Checks, commands),
		"format":      into(&p.Format, commands),
		"generate":    into(&p.Generate, listOf(generator)),
		"services":    into(&p.Services, services),
		"env":         into(&p.Env, environment),
		"environment": into(&p.Environment, textAs(parseEnvironmentName)),
	}
}

// finish checks the keys against each other, once n has been read.
func (p *Project) finish(n *node) error {
	if len(p.JUnit) > 0 && p.Test == nil {
		return n.get("junit").errorf("junit needs the command that writes the reports; name it under test, or remove junit")
	}
	p.SetupSet = p.Setup != nil
	return nil
}

func (p *Project) readTest(n *node) (err error) {
	if p.NoTests = saysNone(n); p.NoTests {
		return nil
	}
	if slices.ContainsFunc(n.items, isList) {
		return n.errorf("test is one command, not a list of them; write it as [go, test, ./...] and put others under checks")
	}
	p.Test, err = command(n)
	return err
}
