package toolchain

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const goProfile, goProgramsProfile = "cover.out", "programs.out"

// goCover measures the packages that hold the files, whichever package's tests run them.
func goCover(p Project, argv, files []string) Measurement {
	// A profile names a file by its package's import path.
	named, packages := map[string]string{}, map[string]bool{}
	for _, file := range files {
		if importPath := goPackage(p, path.Dir(file)); path.Ext(file) == ".go" && importPath != "" {
			named[importPath+"/"+path.Base(file)], packages[importPath] = file, true
		}
	}
	const outside = "it is outside the modules that the tests cover"
	if len(named) == 0 {
		return Measurement{Unavailable: outside}
	}
	list := strings.Join(slices.Sorted(maps.Keys(packages)), ",")
	if len(list) > maxPattern {
		list = "./..."
	}
	flags := []string{"-coverpkg=" + list, "-coverprofile=" + Reports + "/" + goProfile}
	m := Measurement{
		LeftOut: outside, Read: func(run Run) (Lines, error) { return readGoProfiles(run, named, goProfile) },
		// The race detector takes the counters of coverage for synchronisation.
		HidesFailures: goRaceFlag.MatchString(strings.Join(slices.Concat(p.Env, argv), " ")),
	}
	if goTestsBuildPrograms(p) {
		// The programs that tests build are measured too, and write their counts where the tests' variable says.
		m.Env = []string{goFlagsOf(p) + " -cover -covermode=atomic -coverpkg=" + list}
		if !slices.ContainsFunc(argv, goExecFlag.MatchString) {
			flags = append(flags, "-exec=env GOCOVERDIR="+Reports)
		}
		m.Then = []string{"sh", "-c", `: >"$1"; set -- "$1" "$0"/covcounters.*; [ ! -e "$2" ] || go tool covdata textfmt -i="$0" -o="$1"`, Reports, Reports + "/" + goProgramsProfile}
		m.Read = func(run Run) (Lines, error) {
			return doubtGoPrograms(readGoProfiles(run, named, goProfile, goProgramsProfile))
		}
	}
	m.Argv = withGoFlags(argv, flags...)
	return m
}

var (
	goRaceFlag = regexp.MustCompile(`[ =]--?race\b`)
	goExecFlag = regexp.MustCompile(`^--?exec(=|$)`)
	goBuilds   = regexp.MustCompile(`(?i)\(.*(\bgo\w*"?|"make"), "(build|run|install)"|"go (build|run|install) |\bgexec\.Build`)
)

func goFlagsOf(p Project) (flags string) {
	for _, variable := range p.Env {
		if strings.HasPrefix(variable, "GOFLAGS=") {
			flags = variable
		}
	}
	return cmp.Or(flags, "GOFLAGS=")
}

// goTestsBuildPrograms reports whether a test is seen to call the compiler.
func goTestsBuildPrograms(p Project) bool {
	return slices.ContainsFunc(p.filesNamed("*.go"), func(file string) bool {
		if !p.Holds(file) || !strings.Contains(file, "test") {
			return false
		}
		content, _ := p.tree.Read(file)
		return (bytes.Contains(content, []byte(`"os/exec"`)) || bytes.Contains(content, []byte(`/gexec"`))) && goBuilds.Match(content)
	})
}

// doubtGoPrograms allows for a program that was killed, and so wrote no counts.
func doubtGoPrograms(lines Lines, err error) (Lines, error) {
	for file := range lines {
		if !lines.hasRun(file) {
			lines.Doubt(file)
			err = errUnseenProcess
		}
	}
	return lines, err
}

var goCoverFlag = regexp.MustCompile(`^--?(coverpkg|coverprofile)(=|$)`)

// withGoFlags puts coverage flags in place of the command's own.
func withGoFlags(argv []string, flags ...string) []string {
	with := slices.Concat(argv[:2], flags)
	for i := 2; i < len(argv); i++ {
		switch match := goCoverFlag.FindStringSubmatch(argv[i]); {
		case argv[i] == "-args" || argv[i] == "--args" || argv[i] == "--":
			return append(with, argv[i:]...)
		case match == nil:
			with = append(with, argv[i])
		case match[2] == "":
			i++
		}
	}
	return with
}

var goBlock = regexp.MustCompile(`^(.+):(\d+)\.\d+,(\d+)\.\d+ (\d+) (\d+)$`)

func readGoProfiles(run Run, named map[string]string, profiles ...string) (Lines, error) {
	type block struct {
		file        string
		first, last int
	}
	// Each test binary lists the blocks again.
	blocks := map[block]bool{}
	take := func(line string) bool {
		match := goBlock.FindStringSubmatch(line)
		if match == nil {
			return strings.HasPrefix(line, "mode: ")
		}
		first, _ := strconv.Atoi(match[2])
		last, _ := strconv.Atoi(match[3])
		if b := (block{named[match[1]], first, last}); b.file != "" {
			blocks[b] = blocks[b] || match[5] != "0"
		}
		return len(blocks) <= maxTests
	}
	for _, profile := range profiles {
		if err := eachCoverageLine(run.Reports, profile, take); err != nil {
			return nil, err
		}
	}
	lines, budget := neverLoaded(slices.Collect(maps.Values(named))), maxReportBytes
	for b, ran := range blocks {
		last := min(b.last, maxLineNumber)
		if budget -= max(0, last-b.first); budget < 0 {
			return nil, errBadCoverage
		}
		for line := b.first; line <= last; line++ {
			lines.note(b.file, line, ran)
		}
	}
	for file, own := range lines {
		if len(own) == 0 {
			noteGoFunctions(lines, file, run.Source(file))
		}
	}
	return lines, nil
}

// noteGoFunctions enters a file that no test binary holds. As in a profile, only functions count.
func noteGoFunctions(lines Lines, file string, content []byte) {
	lines.note(file, noLine, false)
	positions := token.NewFileSet()
	// What is wrong with the file is left for the compiler to explain.
	parsed, _ := parser.ParseFile(positions, "", content, parser.SkipObjectResolution)
	ast.Inspect(parsed, func(node ast.Node) bool {
		body, isBody := node.(*ast.BlockStmt)
		if isBody {
			for line := positions.PositionFor(body.Lbrace, false).Line; line <= positions.PositionFor(body.Rbrace, false).Line; line++ {
				lines.note(file, line, false)
			}
		}
		return !isBody
	})
}
