package toolchain

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

var pythonLauncher = regexp.MustCompile(`^(python[\d.]*|pytest|py\.test|uv|poetry|pdm|pipenv|coverage)$`)

func pythonHarness(p Project) *Harness {
	if !pythonLauncher.MatchString(path.Base(p.Test[0])) {
		return nil
	}
	for at, arg := range p.Test {
		before := p.Test[max(at-1, 0)]
		switch {
		case matchesName(arg, "pytest", "py.test") && !slices.Contains([]string{"--with", "--group", "--extra"}, before):
			argv := slices.Insert(slices.Clone(p.Test), at+1, "-p", "draftproof_pytest")
			return newPythonHarness(p, argv, func(file string) string { return file })
		case arg == "unittest" && before == "-m":
			argv := slices.Replace(slices.Clone(p.Test), at, at+1, "draftproof_unittest")
			top := path.Join(p.Dir, pythonTopFolder(p.Test[at+1:]))
			return newPythonHarness(p, argv, func(file string) string {
				return strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(file, top+"/"), ".py"), "/", ".")
			})
		case path.Ext(arg) == ".py":
			// The rest are a script's arguments.
			return nil
		}
	}
	return nil
}

// pythonTopFolder returns the folder from which unittest, given these arguments, names modules.
func pythonTopFolder(args []string) string {
	if len(args) == 0 || args[0] != "discover" {
		return "."
	}
	values, unnamed := map[string]string{}, []string{"s", "p", "t"}
	for i := 1; i < len(args); i++ {
		if option := pythonDiscoverOption.FindStringSubmatch(args[i]); option != nil {
			if option[2] == "" && i+1 < len(args) {
				i++
				option[2] = args[i]
			}
			values[strings.TrimLeft(option[1], "-")[:1]] = option[2]
		} else if !strings.HasPrefix(args[i], "-") && len(unnamed) > 0 {
			values[unnamed[0]], unnamed = args[i], unnamed[1:]
		}
	}
	if values["t"] != "" {
		return values["t"]
	}
	return values["s"]
}

var pythonDiscoverOption = regexp.MustCompile(`^(-[sptk]|--start-directory|--pattern|--top-level-directory)=?(.*)$`)

func newPythonHarness(p Project, argv []string, suiteOf func(file string) string) *Harness {
	searched := pythonTools
	for _, variable := range p.Env {
		if own, found := strings.CutPrefix(variable, "PYTHONPATH="); found {
			searched = own + ":" + pythonTools
		}
	}
	// The reporters choose among the tests that the whole command finds, so that names and options stay the same.
	choosing := func(selection map[string]any) []string {
		encoded, err := json.Marshal(selection)
		if err != nil || len(encoded) > maxPattern {
			return nil
		}
		return append([]string{"env", "DRAFTPROOF_TESTS=" + string(encoded)}, argv...)
	}
	return &Harness{
		Argv: argv, Read: readPythonReport,
		// Tests that are made from a set get their names from its order.
		Env:   []string{"PYTHONPATH=" + searched, "PYTHONHASHSEED=0"},
		Cover: func(files []string) Measurement { return pythonCover(searched, files) },
		Suite: func(file string) string {
			if !matchesName(file, "test_*.py", "*_test.py") || isFixture(file) || pythonIsImported(p, file) {
				return ""
			}
			return suiteOf(file)
		},
		Only: func(tests []ID) []string {
			names := map[string][]string{}
			for _, test := range tests {
				// A name that was shortened or redacted is not one that the runner knows.
				if strings.ContainsAny(test.Name, "…\uFFFD") || strings.Contains(test.Name, "[redacted]") {
					test.Name = ""
				}
				names[test.Suite] = append(names[test.Suite], test.Name)
			}
			return choosing(map[string]any{"only": names})
		},
		Rest: func(_, last Results) [][]string {
			if len(last.crashed) == 0 {
				return nil
			}
			crashed := last.Tests[len(last.Tests)-1]
			return [][]string{choosing(map[string]any{"after": []string{crashed.Suite, crashed.Name}})}
		},
	}
}

// pythonIsImported reports whether other tests build on a test file.
func pythonIsImported(p Project, file string) bool {
	module := regexp.QuoteMeta(strings.ToValidUTF8(strings.TrimSuffix(path.Base(file), ".py"), ""))
	imports := regexp.MustCompile(`(?m)^\s*(from|import)\s.*\b` + module + `\b`)
	return slices.ContainsFunc(p.filesNamed("*.py"), func(other string) bool {
		if pythonRole(other, nil) != TestFile {
			return false
		}
		content, _ := p.tree.Read(other)
		return imports.Match(content)
	})
}

// pythonEvent is one line of the reporters' file.
type pythonEvent struct {
	ID
	File   string `json:"file"`
	Event  string `json:"event"`
	Output string `json:"output"`
}

func readPythonReport(run Run) (results Results) {
	var output excerpt
	eachLine(run.Output, func(line []byte) { output.add(string(line)) })
	report, err := run.Reports.Open("python.jsonl")
	if err != nil {
		return results
	}
	defer report.Close()

	var running *ID
	unfinished, moreFailures := false, map[ID]int{}
	bounded := &boundedReport{source: report}
	eachLine(bounded, func(line []byte) {
		bounded.nextEntry()
		var event pythonEvent
		if json.Unmarshal(line, &event) != nil {
			results.Unreadable = "a line of it is not JSON"
		}
		switch event.Event {
		case "begin", "end":
			unfinished = event.Event == "begin"
		case "start":
			running = &event.ID
		case "stop":
			running = nil
		case "broken":
			results.addBroken(loadStage(event.Output), event.Suite, event.Output)
		case string(Outside):
			results.addBroken(Outside, cmp.Or(event.Suite, wholeRun), event.Output)
		case "retry":
			results.addRetried(event.File, event.ID, event.Output)
		case string(Passed), string(Failed), string(Skipped):
			if earlier, _ := results.Find(event.ID); earlier.Status == Failed && !earlier.PassedOnRetry && event.Event == string(Failed) {
				moreFailures[event.ID]++
			}
			results.addFrom(event.File, event.ID, Status(event.Event), event.Output)
		}
	})
	// Subtests share their test's result, whose message must change if more of them fail.
	for id, count := range moreFailures {
		results.Tests[results.index[id]].Output += fmt.Sprintf("\n(and %d more of its subtests)", count)
	}
	switch {
	case bounded.err != nil:
		results.Unreadable = bounded.err.Error()
	case unfinished && running != nil:
		results.add(*running, Failed, "Python stopped during this test.\n"+output.String())
		results.crashed = []string{running.Suite}
	case unfinished && len(results.Tests) > 0:
		results.addBroken(Outside, wholeRun, "Python stopped before it had run every test.\n"+output.String())
	}
	return results
}
