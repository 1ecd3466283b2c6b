package toolchain

import (
	"cmp"
	"strings"
)

const (
	mavenCentral = "https://repo.maven.apache.org"

	noJaCoCo     = "JaCoCo could not be set up, which takes `curl`, `javac` and `org.jacoco` in the Maven registry"
	jvmUnmatched = "JaCoCo cannot tell its lines from the classes that were built"
)

func prepareJVMCover(p *Project) {
	p.addScripts("jvm")
	p.fetchCoverTool("jvm", strings.TrimSuffix(cmp.Or(p.Machine.Mirrors.Maven, mavenCentral+"/maven2"), "/"))
}

// jvmCover measures the classes of the files with JaCoCo. tool is "maven" or "gradle".
func jvmCover(p Project, tool string, argv []string) func(files []string) Measurement {
	return func(files []string) Measurement {
		files = withExtension(files, jvmExtensions...)
		command := p.coverCommand("jvm", Workspace, Reports, tool)
		switch {
		case command == nil:
			return Measurement{Unavailable: foreignCommand}
		case len(files) == 0:
			return Measurement{Unavailable: jvmUnmatched}
		}
		return Measurement{
			Argv:    append(command, argv...),
			Inputs:  map[string][]byte{"sources": []byte(strings.Join(files, "\n"))},
			Read:    func(run Run) (Lines, error) { return readCoverReport(run.Reports, files, noJaCoCo) },
			LeftOut: jvmUnmatched,
		}
	}
}
