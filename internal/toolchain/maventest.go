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
		Argv: argv, ReadsWorkspace: true, IgnoresFailures: true,
		Read: func(run Run) (results Results) {
			results.readMavenLog(run.Output)
			results.readJVMReports(run.Workspace, "**/{surefire,failsafe}-reports/TEST-*.xml", module)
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
func (r *Results) readMavenLog(log io.Reader) {
	var (
		running string
		summary bool
		current *excerpt
		broken  []string
		outputs = map[string]*excerpt{}
	)
	breaks := func(module string) {
		if outputs[module] == nil && len(broken) < maxJVMModules {
			broken, outputs[module] = append(broken, module), &excerpt{}
		}
		current = outputs[module]
	}
	eachLine(log, func(raw []byte) {
		line := string(raw)
		if goal := mavenStartsGoal.FindStringSubmatch(line); goal != nil {
			running, summary, current = goal[1], false, nil
		} else if failed := mavenFailedGoal.FindStringSubmatch(line); failed != nil && summary {
			// What set-up did not fetch is no fault of the code, and failed tests are in the reports.
			if current = nil; !strings.Contains(line, "offline mode") && (!strings.Contains(line, "There are test failures") || outputs[failed[1]] != nil) {
				breaks(failed[1])
				line = line[len(failed[0]):]
			}
		} else if !summary && mavenForkDied.MatchString(line) {
			breaks(running)
		}
		summary = summary || strings.HasPrefix(line, "[INFO] BUILD FAILURE")
		if strings.HasPrefix(line, "[INFO]") {
			current = nil
		}
		if current != nil {
			text, _, last := strings.Cut(strings.TrimPrefix(line, "[ERROR] "), "-> [Help")
			if current.add(text); last {
				current = nil
			}
		}
	})
	for _, module := range broken {
		r.addBroken(Build, module, outputs[module].String())
	}
}
