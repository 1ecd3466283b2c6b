package toolchain

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"html"
	"path"
	"slices"
	"strings"
)

var mavenTool = jvmTool{program: "mvn", wrapper: "./mvnw", pin: ".mvn/wrapper/maven-wrapper.properties"}

const mavenMirror = `<settings><mirrors><mirror>
  <id>mirror</id><mirrorOf>central</mirrorOf><url>%s</url>
</mirror></mirrors></settings>
`

func prepareMaven(p *Project) {
	if len(p.filesNamed("pom.xml")) == 0 {
		return
	}
	// Maven's own process is too short-lived to gain from the optimising compiler. Without it, javac needs more stack.
	// The versions that a project enforces are often those for its releases; its tests show whether ours will do.
	p.Env = append(p.Env, "MAVEN_OPTS=-XX:TieredStopAtLevel=1 -Xss8m"+
		" -Denforcer.skipRules=requireMavenVersion,requireJavaVersion -Denforcer.failIfNoRules=false")
	// Since 3.9, Maven has to be told to use Java's proxy settings.
	p.SetupEnv = append(p.SetupEnv, "JAVA_TOOL_OPTIONS=-Daether.connector.http.useSystemProperties=true -Daether.transport.apache.useSystemProperties=true")
	if mirror := p.Machine.Mirrors.Maven; mirror != "" {
		jvmSettings(p, ".m2/settings.xml", fmt.Sprintf(mavenMirror, html.EscapeString(mirror)))
		// The wrapper names its download's folder after this address, so it needs it offline too.
		p.Env = append(p.Env, "MVNW_REPOURL="+strings.TrimSuffix(mirror, "/"))
	}
}

// mavenRunNoTest makes Surefire fetch its provider, which it does only once it has found a test class. Scanning
// the frameworks' jars finds their annotation Test, even where the project has no tests yet or does not compile.
// A Surefire too old for that also misreads the exclusion, and so finds the project's own classes.
var mavenRunNoTest = []string{
	"-Dtest=!?*Test,*Test#none", "-DdependenciesToScan=junit:junit,org.junit.jupiter:junit-jupiter-api,org.testng:testng",
	"-DfailIfNoTests=false", "-Dsurefire.failIfNoSpecifiedTests=false", "-Dmaven.test.failure.ignore", "-Dmaven.compiler.failOnError=false",
	"-Djacoco.haltOnFailure=false",
}

func detectMaven(p *Project) {
	mvn := mavenTool.choose(*p)
	p.Test = []string{mvn, "test"}
	// Maven goes by files' times, so no class that set-up compiled may stay.
	p.Setup = [][]string{append([]string{mvn, "-B", "-q", "test"}, mavenRunNoTest...), {mvn, "-B", "-q", "clean"}}
	p.Inputs = p.filesNamed("pom.xml", "*-pom.xml", "maven.config", "jvm.config", "extensions.xml", "maven-wrapper.*")
	p.Sources = []string{Home + "/.m2/repository"}
}

type mavenPOM struct {
	ArtifactID     string   `xml:"artifactId"`
	Modules        []string `xml:"modules>module"`
	ProfileModules []string `xml:"profiles>profile>modules>module"`
}

// mavenModules maps the folder of each module that the build may include to its artifact's name.
func mavenModules(p Project) map[string]string {
	modules := map[string]string{}
	for waiting := []string{path.Join(p.Dir, "pom.xml")}; len(waiting) > 0; waiting = waiting[1:] {
		folder := path.Dir(waiting[0])
		content, err := p.tree.Read(waiting[0])
		if _, seen := modules[folder]; seen || err != nil {
			continue
		}
		var pom mavenPOM
		// What is wrong with the file is left for Maven to explain.
		_ = newXMLDecoder(bytes.NewReader(content), xml.HTMLEntity).Decode(&pom)
		modules[folder] = strings.TrimSpace(pom.ArtifactID)
		for _, module := range slices.Concat(pom.Modules, pom.ProfileModules) {
			if module = path.Join(folder, strings.TrimSpace(module)); path.Ext(module) != ".xml" {
				module = path.Join(module, "pom.xml")
			}
			waiting = append(waiting, module)
		}
	}
	return modules
}

// mavenReaches is false for a module that the build leaves out, and of which the tests see at most an installed jar.
func mavenReaches(p Project, file string) bool {
	if slices.Contains(p.Test, "-f") || slices.Contains(p.Test, "--file") {
		return true
	}
	folder := jvmModule(p, file, "pom.xml")
	artifact, built := mavenModules(p)[folder]
	list := jvmMatch(` (?:-pl|--projects)[ =](\S+)`, strings.Join(p.Test, " "))
	if !built || list == "" {
		return built
	}
	picksOthers := false
	for entry := range strings.SplitSeq(list, ",") {
		name := strings.TrimLeft(entry, "!-")
		if path.Join(p.Dir, name) == folder || strings.HasSuffix(name, ":"+artifact) {
			return name == entry
		}
		picksOthers = picksOthers || name == entry
	}
	return !picksOthers || slices.Contains(p.Test, "-am") || slices.Contains(p.Test, "--also-make")
}
