package toolchain

import (
	"cmp"
	"io"
	"regexp"
	"slices"
	"strings"
)

var mavenFlags = strings.Fields(`--batch-mode --offline --fail-at-end -Dstyle.color=never
	-Dmaven.test.failure.ignore=true -Dsurefire.skipAfterFailureCount=0 -Dsurefire.rerunFailingTestsCount=0 -Dmaven.build.cache.enabled=false
	-Dcheckstyle.skip -Dpmd.skip -Dcpd.skip -Dspotbugs.skip -Dspotless.skip -Dspotless.check.skip -Dspotless.apply.skip -Dfmt.skip -Dformatter.skip
	-Dimpsort.skip -Dspring-javaformat.skip -Dlicense.skip -Drat.skip -Djacoco.haltOnFailure=false`)

func mavenHarness(p Project) *Harness {
	integrates := slices.ContainsFunc(p.Test, func(arg string) bool { return arg == "integration-test" || arg == "verify" || arg == "install" })
	if !integrates && !slices.Contains(p.Test, "test") && !slices.Contains(p.Test, "package") {
		return nil
	}
	argv := slices.Concat([]string{mavenTool.fetched(p)}, slices.DeleteFunc(slices.Clone(p.Test[1:]), func(arg string) bool {
		return slices.Contains([]string{"-q", "--quiet", "-ff", "--fail-fast", "-fn", "--fail-never"}, arg)
	}), mavenFlags)
	modules := mavenModules(p)
	module := func(file string) string {
		folder := jvmModule(p, file, "pom.xml")
		return cmp.Or(modules[folder], folder)
	}
	harness := &Harness{
		Argv: argv, ReadsWorkspace: true, IgnoresFailures: true, Cover: jvmCover(p, "maven", argv),
		Read: func(run Run) (results Results) {
			unexplained := results.readMavenLog(run.Output)
			results.readJVMReports(run.Workspace, "**/{surefire,failsafe}-reports/TEST-*.xml", module)
			results.addUnexplained(unexplained)
			return results
		},
		Suite: jvmSourceSuite(module),
	}
	if !integrates && !slices.ContainsFunc(p.Test, func(arg string) bool { return strings.HasPrefix(arg, "-Dtest=") }) {
		harness.Only = func(tests []ID) []string { return onlyMavenTests(argv, tests) }
	}
	return harness
}

func onlyMavenTests(argv []string, tests []ID) []string {
	var patterns []string
	for _, class := range jvmClasses(tests) {
		class = strings.ReplaceAll(class, ".", "/")
		patterns = append(patterns, class, class+"$*")
	}
	if patterns == nil {
		return nil
	}
	return slices.Concat(argv, []string{"-Dtest=" + strings.Join(patterns, ","), "-DfailIfNoTests=false", "-Dsurefire.failIfNoSpecifiedTests=false"})
}

var (
	mavenStartsGoal = regexp.MustCompile(`^\[INFO\] --- .* @ (\S+) ---`)
	mavenFailedGoal = regexp.MustCompile(`^\[ERROR\] Failed to execute goal .*?on project ([^\s:]+): `)
	// Told to ignore failures, older Surefires also ignore these.
	mavenForkDied = regexp.MustCompile(`^\[ERROR\] .*(The forked VM terminated without|There was an error in the forked process|There was a timeout)`)
)

// readMavenLog notes the modules that did not build, or whose tests' process died.
// It returns the other failures, which may be faults of set-up.
func (r *Results) readMavenLog(log io.Reader) (unexplained []Breakage) {
	var (
		running string
		summary bool
		current *excerpt
		broken  []string
		outputs = map[string]*excerpt{}
		stages  = map[string]Stage{}
		// ending is all that follows the summary; named says that it names a module.
		ending excerpt
		named  bool
	)
	breaks := func(stage Stage, module string) {
		if outputs[module] == nil && len(broken) < maxJVMModules {
			broken, outputs[module], stages[module] = append(broken, module), &excerpt{}, stage
		}
		current = outputs[module]
	}
	eachLine(log, func(raw []byte) {
		line := string(raw)
		if goal := mavenStartsGoal.FindStringSubmatch(line); goal != nil {
			running, summary, current = goal[1], false, nil
		} else if failed := mavenFailedGoal.FindStringSubmatch(line); failed != nil && summary {
			current, named = nil, true
			switch {
			case strings.Contains(line, "offline mode") && len(unexplained) < maxJVMModules:
				unexplained = append(unexplained, Breakage{Suite: failed[1], Stage: Build, Output: shortName(line[len(failed[0]):])})
			// Failed tests are in the reports.
			case !strings.Contains(line, "There are test failures") || outputs[failed[1]] != nil:
				breaks(jvmStage(failed[0][:strings.LastIndex(failed[0], "on project")]), failed[1])
				line = line[len(failed[0]):]
			}
		} else if !summary && mavenForkDied.MatchString(line) {
			breaks(Outside, running)
		}
		summary = summary || strings.HasPrefix(line, "[INFO] BUILD FAILURE")
		if strings.HasPrefix(line, "[INFO]") {
			current = nil
		} else if summary {
			ending.add(line)
		}
		if current != nil {
			text, _, last := strings.Cut(strings.TrimPrefix(line, "[ERROR] "), "-> [Help")
			if current.add(text); last {
				current = nil
			}
		}
	})
	for _, module := range broken {
		r.addBroken(stages[module], module, outputs[module].String())
	}
	if summary && !named {
		unexplained = append(unexplained, Breakage{Suite: wholeRun, Stage: Outside, Output: ending.String()})
	}
	return unexplained
}
