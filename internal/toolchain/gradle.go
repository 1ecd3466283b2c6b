package toolchain

import (
	_ "embed"
	"io"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	gradleTool    = jvmTool{program: "gradle", wrapper: "./gradlew", pin: "gradle/wrapper/gradle-wrapper.properties"}
	gradleScripts = []string{"build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"}

	//go:embed gradle/init.gradle
	gradleInit string
	//go:embed gradle/gradle.properties
	gradleProperties string
)

func prepareGradle(p *Project) {
	if len(p.filesNamed(gradleScripts...)) == 0 {
		return
	}
	p.Hosts = append(p.Hosts, "plugins.gradle.org", "plugins-artifacts.gradle.org", "dl.google.com")
	if len(p.filesNamed("gradlew")) > 0 {
		// Gradle's server redirects its downloads to a release on GitHub.
		p.Hosts = append(p.Hosts, "services.gradle.org", "downloads.gradle.org", "github.com", "release-assets.githubusercontent.com")
	}
	jvmSettings(p, ".gradle/init.d/draftproof.gradle", gradleInit)
	jvmSettings(p, ".gradle/gradle.properties", gradleProperties)
	p.Env = append(p.Env, "DRAFTPROOF_MAVEN_MIRROR="+p.Machine.Mirrors.Maven)
	p.SetupEnv = append(p.SetupEnv, "DRAFTPROOF_GRADLE=fetch")
}

func detectGradle(p *Project) {
	p.Test = []string{gradleTool.choose(*p), "test"}
	// During set-up, the init script has test tasks fetch what they need and stop there.
	p.Setup = [][]string{p.Test}
	p.Inputs = p.filesNamed("*.gradle", "*.gradle.kts", "gradle.properties", "*.lockfile", "*.versions.toml", "versions.*")
	for _, file := range p.tree.Files {
		if top, _, _ := strings.Cut(strings.TrimPrefix(file, p.Dir+"/"), "/"); top == "gradle" || isIn(file, "buildSrc", "build-logic") {
			p.Inputs = append(p.Inputs, file)
		}
	}
	p.Sources = []string{Home + "/.gradle/caches/modules-2"}
}

var gradleTestTask = regexp.MustCompile(`^(\S*:)?(test|check|build|\w+Test)$`)

func gradleHarness(p Project) *Harness {
	if !slices.ContainsFunc(p.Test[1:], gradleTestTask.MatchString) {
		return nil
	}
	// No task's outputs from set-up may count as up to date: they can be from another commit.
	argv := slices.Concat([]string{gradleTool.fetched(p), "--continue", "--rerun-tasks", "--console=plain"}, slices.DeleteFunc(slices.Clone(p.Test[1:]), func(arg string) bool {
		return slices.Contains([]string{"-q", "--quiet", "-w", "--warn", "--fail-fast", "--continue", "--rerun-tasks"}, arg) || strings.HasPrefix(arg, "--console=")
	}))
	harness := &Harness{
		Argv: argv, Env: []string{"DRAFTPROOF_GRADLE=report", "DRAFTPROOF_REPORTS=" + Reports}, IgnoresFailures: true,
		Cover: jvmCover(p, "gradle", argv),
		Read: func(run Run) (results Results) {
			unexplained := results.readGradleLog(run.Output)
			results.readJVMReports(run.Reports, "*/TEST-*.xml", func(report string) string {
				task, _ := url.QueryUnescape(path.Dir(report))
				return task
			})
			results.addUnexplained(unexplained)
			return results
		},
		Suite: jvmSourceSuite(func(file string) string {
			folder := strings.TrimPrefix(jvmModule(p, file, gradleScripts...)+"/", p.Dir+"/")
			return ":" + strings.ReplaceAll(folder, "/", ":") + "test"
		}),
	}
	if len(p.Test) == 2 && p.Test[1] == "test" {
		harness.Only = func(tests []ID) []string {
			narrowed := slices.Clone(argv)
			for _, class := range jvmClasses(tests) {
				narrowed = append(narrowed, "--tests", class+"*")
			}
			return narrowed
		}
	}
	return harness
}

var gradleFailedTask = regexp.MustCompile(`(?m)^Execution failed for task '(\S*:)([^:']+)'.*\n`)

// readGradleLog notes each project in which a task failed, under the name of its test task.
// It returns the other failures, which may be faults of set-up.
func (r *Results) readGradleLog(log io.Reader) (unexplained []Breakage) {
	var compiler, cause excerpt
	var summary, offline bool
	eachLine(log, func(raw []byte) {
		switch line := string(raw); {
		case !summary:
			summary = strings.HasPrefix(line, "FAILURE: Build ")
			// Kotlin's compiler, and Java's under an older Gradle, are not quoted in the summary.
			if strings.HasPrefix(line, "e: ") || strings.Contains(line, ": error: ") {
				compiler.add(line)
			}
		case strings.HasPrefix(line, "* What went wrong:"):
			cause, offline = excerpt{}, false
		case strings.HasPrefix(line, "* Try:"):
			failure := Breakage{Suite: wholeRun, Stage: Outside, Output: cause.String()}
			task := gradleFailedTask.FindStringSubmatch(failure.Output)
			if task != nil {
				_, details, _ := strings.Cut(failure.Output, task[0])
				failure = Breakage{Suite: task[1] + "test", Stage: jvmStage(task[2]), Output: compiler.String() + details}
			}
			if task != nil && !offline {
				r.addBroken(failure.Stage, failure.Suite, failure.Output)
			} else if len(unexplained) < maxJVMModules {
				unexplained = append(unexplained, failure)
			}
			cause, offline = excerpt{}, false
		default:
			cause.add(line)
			offline = offline || strings.Contains(line, "offline mode")
		}
	})
	return unexplained
}
