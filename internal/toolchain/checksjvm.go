package toolchain

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"regexp"
	"slices"
	"strings"
)

func jvmChecks(p Project, u usage) []Check {
	if p.has("pom.xml") {
		return mavenChecks(p, u)
	}
	return gradleChecks(p)
}

// jvmCheck runs once during set-up, since a build fetches a plugin only when it is used.
func jvmCheck(name string, kind CheckKind, argv ...string) Check {
	return Check{Name: name, Kind: kind, Argv: argv, Fetch: argv, sources: jvmExtensions, settings: []string{"*" + name + "*"}}
}

type mavenExecution struct {
	ID    string   `xml:"id"`
	Goals []string `xml:"goals>goal"`
}

// mavenCheckers are the plugins that need no compiled classes. A plugin is used if the build or CI runs its goal `check`.
var mavenCheckers = []struct {
	artifact, prefix, goal string
	kind                   CheckKind
}{
	{"maven-checkstyle-plugin", "checkstyle", "check", LintCheck},
	{"spotless-maven-plugin", "spotless", "apply", FormatCheck},
	{"fmt-maven-plugin", "fmt", "format", FormatCheck},
	{"spring-javaformat-maven-plugin", "spring-javaformat", "apply", FormatCheck},
}

func mavenChecks(p Project, u usage) (checks []Check) {
	type plugin struct {
		Artifact   string           `xml:"artifactId"`
		Executions []mavenExecution `xml:"executions>execution"`
	}
	var pom struct {
		DefaultGoal string   `xml:"build>defaultGoal"`
		Plugins     []plugin `xml:"build>plugins>plugin"`
	}
	// What is wrong with the file is left for Maven to explain.
	_ = newXMLDecoder(bytes.NewReader(p.read("pom.xml")), xml.HTMLEntity).Decode(&pom)
	for _, checker := range mavenCheckers {
		var executions []mavenExecution
		at := slices.IndexFunc(pom.Plugins, func(own plugin) bool { return strings.TrimSpace(own.Artifact) == checker.artifact })
		if at >= 0 {
			executions = slices.DeleteFunc(pom.Plugins[at].Executions, func(e mavenExecution) bool { return !slices.Contains(e.Goals, "check") })
		}
		goal, check := checker.prefix+":"+checker.goal, checker.prefix+":check"
		switch {
		case len(executions) > 0:
			// The rules may be set for that execution alone.
			goal += "@" + cmp.Or(strings.TrimSpace(executions[0].ID), "default")
		case at >= 0 && checker.kind == FormatCheck:
		case !slices.Contains(strings.Fields(pom.DefaultGoal), check) && !slices.ContainsFunc(u.commands, func(step nodeStep) bool { return step.has(check) }):
			continue
		}
		checks = append(checks, jvmCheck(checker.prefix, checker.kind, mavenTool.choose(p), "-B", "--fail-at-end", goal))
	}
	return checks
}

var gradleCheckers = []struct {
	name    string
	kind    CheckKind
	applied *regexp.Regexp
	tasks   []string
}{
	{"checkstyle", LintCheck, regexp.MustCompile(`(?m)^\s*((id|apply)\b.*["']checkstyle["']|checkstyle\s*$)`), []string{"checkstyleMain", "checkstyleTest"}},
	{"detekt", LintCheck, regexp.MustCompile(`(?m)^\s*(id|apply|alias)\b.*\bdetekt\b`), []string{"detekt"}},
	{"ktlint", LintCheck, regexp.MustCompile(`(?m)^\s*(id|apply)\b.*org\.jlleitschuh\.gradle\.ktlint`), []string{"ktlintCheck"}},
	{"spotless", FormatCheck, regexp.MustCompile(`(?m)^\s*(id|apply|alias)\b.*\bspotless\b`), []string{"spotlessApply"}},
}

func gradleChecks(p Project) (checks []Check) {
	script := slices.Concat(p.read("build.gradle"), p.read("build.gradle.kts"))
	for _, checker := range gradleCheckers {
		if checker.applied.Match(script) {
			// No task's outputs from set-up may count as up to date: they can be from another commit.
			argv := append([]string{gradleTool.choose(p), "--continue", "--rerun-tasks", "--console=plain"}, checker.tasks...)
			checks = append(checks, jvmCheck(checker.name, checker.kind, argv...))
		}
	}
	return checks
}
