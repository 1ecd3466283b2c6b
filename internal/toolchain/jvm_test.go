package toolchain

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func jvmFS(files map[string]string) fstest.MapFS {
	tree := fstest.MapFS{}
	for name, content := range files {
		tree[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return tree
}

func jvmProject(files map[string]string, machine Machine) Project {
	return Detect(treeOf(files), "", machine)
}

var jvmModules = map[string]string{
	"pom.xml":      "\uFEFF<project><artifactId>shop</artifactId><modules><module>core</module><module>web/pom.xml</module></modules></project>",
	"core/pom.xml": "<project><parent><artifactId>shop</artifactId></parent><artifactId>prices</artifactId></project>",
	"web/pom.xml":  "<project><artifactId>checkout</artifactId><modules><module>..</module></modules></project>",
	"tool/pom.xml": "<project><artifactId>tool</artifactId></project>",

	"core/src/main/java/com/example/A.java": "",
	"web/src/main/java/com/example/B.java":  "",
	"web/ui/go.mod":                         "",
	"web/ui/main.go":                        "",
}

func TestJVMUsesAWrapperOnlyWhereTheInstalledProgramWillNotDo(t *testing.T) {
	files := map[string]string{
		"build.gradle.kts": "", "gradlew": "",
		gradleTool.pin: "distributionUrl=https\\://services.gradle.org/distributions/gradle-8.10.2-bin.zip\r\n",
	}
	for installed, want := range map[string]string{"8.10": "gradle", "8.14.3": "gradle", "8.9": "./gradlew", "9.3.1": "./gradlew", "": "./gradlew"} {
		p := jvmProject(files, Machine{Installs: []Install{{Program: "gradle", Version: installed}}})
		p.Test = []string{"./gradlew", "check"}
		if p.Setup[0][0] != want || p.Harness().Argv[0] != want {
			t.Errorf("with %q installed: set-up %q, tests %q", installed, p.Setup, p.Harness().Argv)
		}
	}
}

func TestJVMMirrorReplacesCentral(t *testing.T) {
	p := jvmProject(jvmModules, Machine{Mirrors: Mirrors{Maven: "https://mirror.example/a&b"}})
	if !slices.Contains(p.Hosts, "mirror.example") || slices.Contains(p.Hosts, "repo1.maven.org") || !strings.Contains(p.Files["settings.xml"], "/a&amp;b<") {
		t.Errorf("hosts %q, settings %q", p.Hosts, p.Files["settings.xml"])
	}
}

func TestJVMRoles(t *testing.T) {
	for file, want := range map[string]Role{
		"src/main/java/a/test/ATest.java":                    Source,
		"core/src/test/resources/a.json":                     TestFile,
		"src/integrationTest/kotlin/A.kt":                    TestFile,
		"src/testFixtures/java/A.java":                       TestFile,
		"test/a/A.java":                                      TestFile,
		"src/test/resources/junit-platform.properties":       Hook,
		"src/main/resources/META-INF/services/org.junit.Any": Hook,
	} {
		if got := jvmRole(file, nil); got != want {
			t.Errorf("%s: got %d, want %d", file, got, want)
		}
	}
}

func TestMavenReachesOnlyTheModulesThatItBuilds(t *testing.T) {
	p := jvmProject(jvmModules, Machine{})
	for command, want := range map[string]string{
		"mvn test": "core web", "mvn test -pl web": "web", "mvn test -pl :checkout -am": "core web", "./mvnw -pl !web verify": "core",
	} {
		p.Test = strings.Fields(command)
		got := slices.DeleteFunc([]string{"core", "tool", "web"}, func(module string) bool { return !p.Sorter().Reaches(module + "/src/main/java/A.java") })
		if strings.Join(got, " ") != want {
			t.Errorf("%s reaches %q", command, got)
		}
	}
}

func jvmSummary(results Results) string {
	var lines []string
	for _, test := range results.Tests {
		first, _, _ := strings.Cut(test.Output, "\n")
		lines = append(lines, strings.TrimSpace(strings.Join([]string{test.Suite, test.Name, string(test.Status), first}, " ")))
	}
	for _, broken := range results.Broken {
		lines = append(lines, "broken "+broken.Suite+" "+strings.Join(strings.Fields(broken.Output), " "))
	}
	return strings.Join(lines, "\n")
}

func TestMavenResults(t *testing.T) {
	harness := jvmProject(jvmModules, Machine{}).Harness()
	results := harness.Read(Run{
		Output: strings.NewReader(`[INFO] --- surefire:3.5.2:test (default-test) @ prices ---
[ERROR] Failed to execute goal printed:by:a-test on project other: no
[ERROR] The forked VM terminated without properly saying goodbye.
[INFO] BUILD FAILURE
[ERROR] Failed to execute goal a:compiler:3:compile (default-compile) on project checkout: Compilation failure
[ERROR] B.java:[1,2] cannot find symbol
[ERROR] -> [Help 1]
[ERROR] Failed to execute goal on project shop: Cannot access central in offline mode -> [Help 2]
`),
		Workspace: jvmFS(map[string]string{"core/target/surefire-reports/TEST-a.A.xml": `<testsuite name="a.A">
			<testcase classname="a.A" name="each a.B@1b2c3d4e"/>
			<testcase classname="a.A" name="each a.B@9f8e7d6"><failure message="&#10;want 1&#10; got 2">trace</failure></testcase>
			<testcase classname="a.A$B" name="later"><skipped/></testcase>
			<testcase classname="a.C" name=""><error>no database</error></testcase></testsuite>`}),
	})
	want := `prices a.A.each a.B@ passed
prices a.A.each a.B@ #2 failed want 1 got 2
prices a.A$B.later skipped
broken prices The forked VM terminated without properly saying goodbye.
broken checkout Compilation failure B.java:[1,2] cannot find symbol
broken prices a.C no database
broken shop Cannot access central in offline mode -> [Help 2]`
	if got := jvmSummary(results); got != want {
		t.Errorf("got:\n%s", got)
	}
	if only := harness.Only([]ID{results.Tests[0].ID, results.Tests[2].ID}); !slices.Contains(only, "-Dtest=a/A,a/A$*") {
		t.Errorf("narrowed to %q", only)
	}
	if only := harness.Only([]ID{results.Tests[0].ID, {Suite: "checkout"}}); only != nil {
		t.Errorf("a whole module is narrowed to %q", only)
	}
}

func TestGradleResults(t *testing.T) {
	harness := jvmProject(map[string]string{"settings.gradle": "", "web/build.gradle": ""}, Machine{}).Harness()
	results := harness.Read(Run{
		Output: strings.NewReader(`e: B.kt:1:2 Unresolved reference
FAILURE: Build completed with 2 failures.
Execution failed for task ':web:compileKotlin'.
> Compilation error.
* Try:
Execution failed for task ':tool:test'.
> No cached version of a:b:1 available for offline mode.
* Try:
`),
		Reports: jvmFS(map[string]string{"%3Atest/TEST-a.A.xml": `<testsuite><testcase classname="a.A" name="adds()"/></testsuite>`}),
	})
	if got := jvmSummary(results); got != ":test a.A.adds() passed\nbroken :web:test e: B.kt:1:2 Unresolved reference > Compilation error.\n"+
		"broken :tool:test e: B.kt:1:2 Unresolved reference > No cached version of a:b:1 available for offline mode." {
		t.Errorf("got:\n%s", got)
	}
	for file, want := range map[string]string{"src/main/java/A.java": ":test", "web/src/main/java/B.java": ":web:test", "web/src/test/java/BTest.java": ""} {
		if got := harness.Suite(file); got != want {
			t.Errorf("%s is in %q", file, got)
		}
	}
}
