package toolchain

import (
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

const goProfile = "cover.out"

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
	return Measurement{
		Argv:    withGoFlags(argv, "-coverpkg="+list, "-coverprofile="+Reports+"/"+goProfile),
		Read:    func(run Run) (Lines, error) { return readGoProfile(run, named) },
		LeftOut: outside,
	}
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

func readGoProfile(run Run, named map[string]string) (Lines, error) {
	type block struct {
		file        string
		first, last int
	}
	// Each test binary lists the blocks again.
	blocks := map[block]bool{}
	err := eachCoverageLine(run.Reports, goProfile, func(line string) bool {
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
	})
	if err != nil {
		return nil, err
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
