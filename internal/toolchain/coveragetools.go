package toolchain

import (
	"embed"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
)

// Among its scripts, each of these folders has a fetch.sh, which gets a coverage tool during set-up, and a cover.sh, which wraps the test command.
//
//go:embed rust jvm
var toolScripts embed.FS

// What a cover.sh leaves in Reports.
const (
	coverReport  = "tests.lcov"
	coverNoTools = "no-tools"
)

const foreignCommand = "the test command is for another language than the project"

// addScripts puts one folder of toolScripts among the project's files.
func (p *Project) addScripts(folder string) {
	scripts, _ := toolScripts.ReadDir(folder)
	for _, script := range scripts {
		name := path.Join(folder, script.Name())
		content, _ := toolScripts.ReadFile(name)
		p.Files[name] = string(content)
	}
}

// primeOptional runs one of toolScripts before set-up, which goes on if the script fails.
func (p *Project) primeOptional(script string, args ...string) {
	p.Prime = append(p.Prime, append([]string{"sh", "-c", `bash "$@" || true`, "sh", path.Join(Tools, script)}, args...))
}

// fetchCoverTool never fails set-up, since a proof can do without coverage.
func (p *Project) fetchCoverTool(folder, server string) {
	p.primeOptional(folder+"/fetch.sh", server)
}

// coverCommand starts a cover.sh, or is nil if the project has none. Through env, a system without bash fails only this run.
func (p Project) coverCommand(folder string, args ...string) []string {
	if p.Files[folder+"/cover.sh"] == "" {
		return nil
	}
	return slices.Concat([]string{"env", "bash", path.Join(Tools, folder, "cover.sh")}, args)
}

// readCoverReport has an entry for each of the files that the report names. noTools is the error if cover.sh found none.
func readCoverReport(reports fs.FS, files []string, noTools string) (Lines, error) {
	if _, err := fs.Stat(reports, coverNoTools); err == nil {
		return nil, errors.New(noTools)
	}
	return readNamedLCOV(reports, coverReport, files)
}

// readNamedLCOV is for tools that report on all that was compiled, so that their silence says nothing of a file.
func readNamedLCOV(reports fs.FS, name string, files []string) (Lines, error) {
	lines := neverLoaded(files)
	if err := lines.readLCOV(reports, name, "."); err != nil {
		return nil, err
	}
	maps.DeleteFunc(lines, func(_ string, own map[int]bool) bool { return len(own) == 0 })
	return lines, nil
}
