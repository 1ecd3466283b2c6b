package toolchain

import (
	"archive/zip"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

func init() {
	register(language{
		name:       "JVM",
		manifests:  append([]string{"pom.xml"}, gradleScripts...),
		extensions: jvmExtensions,
		checks:     jvmChecks,
		locate:     locateJVM,
		versioned:  jvmVersioned,
		prepare: func(p *Project) {
			p.useRegistry(p.Machine.Mirrors.Maven, mavenCentral, "repo1.maven.org")
			prepareMaven(p)
			prepareGradle(p)
		},
		detect: func(p *Project) {
			prepareJVMCover(p)
			if p.has("pom.xml") {
				detectMaven(p)
			} else {
				detectGradle(p)
			}
		},
		harness: func(p Project) *Harness {
			switch {
			case mavenTool.runs(p.Test):
				return mavenHarness(p)
			case gradleTool.runs(p.Test):
				return gradleHarness(p)
			}
			return nil
		},
		role:    jvmRole,
		reaches: func(p Project, file string) bool { return !mavenTool.runs(p.Test) || mavenReaches(p, file) },

		testsCompile: jvmTestsCompile,
	})
}

var jvmExtensions = []string{".java", ".kt", ".scala", ".groovy"}

// locateJVM reads versions from files, because each of these programs takes a second or more to start.
func locateJVM(find finder) (installs []Install) {
	for program, version := range map[string]func(home string) string{"java": jvmJavaVersion, "mvn": jvmMavenVersion, "gradle": jvmGradleVersion} {
		if file := find.path(program); file != "" {
			home := filepath.Dir(filepath.Dir(file))
			if version := version(find.image.OnHost(home)); version != "" {
				installs = append(installs, Install{Program: program, Dir: home, Version: version})
			}
		}
	}
	// The order is part of a cache's key.
	slices.SortFunc(installs, func(a, b Install) int { return strings.Compare(a.Program, b.Program) })
	return installs
}

func jvmJavaVersion(home string) string {
	release, _ := os.ReadFile(filepath.Join(home, "release"))
	return jvmMatch(`JAVA_VERSION="(.+)"`, string(release))
}

func jvmMavenVersion(home string) string {
	// Debian keeps the version out of the file's name.
	jar, err := zip.OpenReader(jvmLibrary(home, "maven-core-*.jar"))
	if err != nil {
		return ""
	}
	defer jar.Close()
	properties, _ := fs.ReadFile(jar, "org/apache/maven/messages/build.properties")
	return jvmMatch(`(?m)^version=(\S+)`, string(properties))
}

func jvmGradleVersion(home string) string {
	return jvmMatch(`gradle-launcher-(.+)\.jar$`, jvmLibrary(home, "gradle-launcher-*.jar"))
}

func jvmLibrary(home, pattern string) string {
	found, _ := filepath.Glob(filepath.Join(home, "lib", pattern))
	if len(found) == 0 {
		return ""
	}
	return found[0]
}

// jvmMatch returns the pattern's one group, or "".
func jvmMatch(pattern, text string) string {
	if match := regexp.MustCompile(pattern).FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// jvmSettings puts a file into the home folder, the one place where every call of Maven or Gradle looks.
func jvmSettings(p *Project, file, content string) {
	p.Files[path.Base(file)] = content
	p.Prime = append(p.Prime, []string{"install", "-D", path.Join(Tools, path.Base(file)), path.Join(Home, file)})
}

// jvmTool is a build program, with the wrapper script by which a repository pins and downloads it.
type jvmTool struct{ program, wrapper, pin string }

func (t jvmTool) runs(argv []string) bool {
	return len(argv) > 0 && (argv[0] == t.program || argv[0] == t.wrapper)
}

// choose prefers the installed program, unless it is older than the pinned one or of another major version.
func (t jvmTool) choose(p Project) string {
	pinned := "v" + jvmMatch(`(?m)^distributionUrl.*-(\d+\.\d+)[^/]*$`, string(p.read(t.pin)))
	install, _ := p.Machine.install(t.program)
	installed := "v" + jvmMatch(`^(\d+\.\d+)`, install.Version)
	if !p.has(t.wrapper) || !semver.IsValid(pinned) || semver.Major(installed) == semver.Major(pinned) && semver.Compare(installed, pinned) >= 0 {
		return t.program
	}
	return t.wrapper
}

// fetched names the test command's program as set-up did, since the other one has not been given what it needs offline.
func (t jvmTool) fetched(p Project) string {
	if at := slices.IndexFunc(p.Setup, t.runs); at >= 0 {
		return p.Setup[at][0]
	}
	return p.Test[0]
}

func jvmRole(file string, _ []byte) Role {
	sourceSet := jvmMatch(`(?:^|/)src/([^/]+)/`, file)
	switch {
	case matchesName(file, "junit-platform.properties", "testng*.xml", "SpockConfig.groovy"),
		path.Base(path.Dir(file)) == "services" && matchesName(file, "org.junit.*", "org.testng.*", "org.spockframework.*"):
		return Hook
	case strings.HasPrefix(sourceSet, "test"), strings.HasSuffix(sourceSet, "Test"), sourceSet == "it",
		sourceSet != "main" && isIn(file, "test", "tests"):
		return TestFile
	}
	return Source
}

// jvmModule returns the nearest folder above a file that holds one of the manifests.
func jvmModule(p Project, file string, manifests ...string) string {
	top, folder := Project{Dir: ".", tree: p.tree}, path.Dir(file)
	for folder != "." && !slices.ContainsFunc(manifests, func(name string) bool { return top.has(path.Join(folder, name)) }) {
		folder = path.Dir(folder)
	}
	return folder
}
