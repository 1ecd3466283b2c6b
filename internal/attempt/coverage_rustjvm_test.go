//go:build toolchains

package attempt_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"reflect"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/proof"
)

// expectMarkedLines holds the coverage to the edits' own comments. Every line that ran or did not must say so.
func expectMarkedLines(t *testing.T, outcome attempt.Outcome, edits files) {
	t.Helper()
	want, got := map[string]proof.FileCoverage{}, map[string]proof.FileCoverage{}
	for name, content := range edits {
		file := proof.FileCoverage{Path: name}
		for i, line := range strings.Split(content, "\n") {
			if strings.HasSuffix(line, "// ran") {
				file.Ran = append(file.Ran, i+1)
			} else if strings.HasSuffix(line, "// not run") {
				file.NotRun = append(file.NotRun, i+1)
			}
		}
		if file.Ran != nil || file.NotRun != nil {
			want[name] = file
		}
	}
	for _, file := range outcome.Proof.Coverage {
		got[file.Path] = file
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("want coverage %+v, got %+v", want, got)
	}
}

func TestToolchainsCoverRust(t *testing.T) {
	const library = `#[cfg(not(any(own_flag, doctest)))] compile_error!("the repository's flags are gone");
pub fn greet() {}
`
	for _, edition := range []string{"2021", "2024"} {
		t.Run(edition, func(t *testing.T) {
			t.Parallel()
			base := files{
				"Cargo.toml":         "[workspace]\nmembers = ['sums']\n",
				".cargo/config.toml": "[build]\nrustflags = ['--cfg=own_flag']\n",
				"sums/Cargo.toml":    "[package]\nname = 'my-sums'\nversion = '0.1.0'\nedition = '" + edition + "'\n",
				"sums/src/lib.rs":    library,
				"sums/src/main.rs":   "fn main(){}\n",
				"sums/tests/it.rs": `#[test] fn starts() {
					assert!(std::process::Command::new(env!("CARGO_BIN_EXE_my-sums")).env_clear().status().unwrap().success());
					assert!(!std::fs::read_dir(".").unwrap().any(|file| file.unwrap().path().to_string_lossy().ends_with(".profraw")));
				}`,
			}
			edits := files{
				"sums/src/main.rs":  "fn main() { my_sums::greet() } // ran\n",
				"sums/src/types.rs": "pub struct Cents(pub i32);\n",
				"sums/src/lib.rs": library + `pub mod types;
pub fn unused() -> i32 { 1 } // not run
/// ~~~
/// assert_eq!(my_sums::first(&[3]), 3);
/// ~~~
pub fn first<T: Copy + Default>(all: &[T]) -> T { // ran
    if all.is_empty() { // ran
        return T::default(); // not run
    }
    all[0] // ran
}
/// ~~~should_panic
/// my_sums::refuse();
/// ~~~
pub fn refuse() { panic!("no") } // ran
`,
			}
			outcome, _ := try(t, defaults(), base, edits)
			expect(t, outcome, proof.Proven)
			expectMarkedLines(t, outcome, edits)
		})
	}
}

const (
	coveredPOM = `<project><modelVersion>4.0.0</modelVersion>
		<groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>%s
		<properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
		<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version><scope>test</scope></dependency></dependencies>
		<build><plugins>
			<plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>%s
		</plugins></build></project>`
	coveredModule = `<project><modelVersion>4.0.0</modelVersion><artifactId>%s</artifactId>
		<parent><groupId>shop</groupId><artifactId>shop</artifactId><version>1</version></parent>%s</project>`
	coveredSurefire = `<plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.2</version><configuration>%s</configuration></plugin>`

	oldPrice = "package shop;\npublic class Price {\n    public static int half(int cents) {\n        return cents / 2;\n    }\n}\n"
	newPrice = `package shop;
public class Price {
    public static int half(int cents) {
        if (cents < 0) // ran
            return new Refund().size(); // not run
        return Rounding.down(cents); // ran
    }
    static class Refund { int size() { return 0; } } // not run
}
class Rounding { static int down(int cents) { return cents / 2; } } // ran
`
	priceTest = `package shop;
		public class PriceTest { @org.junit.Test public void halves() {
			org.junit.Assert.assertEquals("kept", System.getProperty("own"));
			org.junit.Assert.assertNull(System.getenv("JAVA_TOOL_OPTIONS"));
			org.junit.Assert.assertEquals(2, Price.half(4));
		} }`
)

// priceModules has a class that only another module's test runs, and one of the same name that no test can load.
func priceModules() (base, edits files) {
	base = files{"core/src/main/java/shop/Price.java": oldPrice, "web/src/test/java/shop/PriceTest.java": priceTest}
	return base, files{
		"core/src/main/java/shop/Price.java":  newPrice,
		"core/src/main/java/shop/Priced.java": "package shop;\ninterface Priced { int cents(); }\n",
		"core/src/main/java/shop/Tax.java":    "package shop;\nclass Tax { int rate = 1; } // not run\n",
		"spare/src/main/java/shop/Tax.java":   "package shop;\n\nclass Tax { int rate = 2; } // not run\n",
	}
}

func TestToolchainsCoverMavenBesideItsOwnJaCoCo(t *testing.T) {
	t.Parallel()
	base, edits := priceModules()
	plugins := fmt.Sprintf(coveredSurefire, "<argLine>@{argLine} -Down=kept</argLine>") + `
		<plugin><groupId>org.jacoco</groupId><artifactId>jacoco-maven-plugin</artifactId><version>0.8.12</version><executions>
			<execution><goals><goal>prepare-agent</goal></goals></execution>
			<execution><id>check</id><phase>test</phase><goals><goal>check</goal></goals><configuration>
				<rules><rule><limits><limit><minimum>0.1</minimum></limit></limits></rule></rules>
			</configuration></execution>
		</executions></plugin>`
	outcome, _ := try(t, defaults(), base.with(files{
		"pom.xml":       fmt.Sprintf(coveredPOM, "<packaging>pom</packaging><modules><module>core</module><module>web</module><module>spare</module></modules>", plugins),
		"core/pom.xml":  fmt.Sprintf(coveredModule, "core", ""),
		"spare/pom.xml": fmt.Sprintf(coveredModule, "spare", ""),
		"web/pom.xml":   fmt.Sprintf(coveredModule, "web", "<dependencies><dependency><groupId>shop</groupId><artifactId>core</artifactId><version>1</version></dependency></dependencies>"),
	}), edits)
	expect(t, outcome, proof.Passing)
	expectMarkedLines(t, outcome, edits)
}

func unforkedMaven() (base, edits files) {
	return files{
		"pom.xml":                           fmt.Sprintf(coveredPOM, "", fmt.Sprintf(coveredSurefire, "<forkCount>0</forkCount><systemPropertyVariables><own>kept</own></systemPropertyVariables>")),
		"src/main/java/shop/Price.java":     oldPrice,
		"src/test/java/shop/PriceTest.java": priceTest,
	}, files{"src/main/java/shop/Price.java": newPrice}
}

func TestToolchainsCoverMavenWithoutForksAndWithItsOwnSetup(t *testing.T) {
	t.Parallel()
	base, edits := unforkedMaven()
	outcome, _ := try(t, defaults(), base.with(files{".github/draftproof.yml": "setup: [[mvn, -B, -q, test, -Dmaven.test.failure.ignore]]\n"}), edits)
	expect(t, outcome, proof.Passing)
	expectMarkedLines(t, outcome, edits)
}

func TestToolchainsGoOnWhereTheMirrorLacksJaCoCo(t *testing.T) {
	t.Parallel()
	central := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(must(url.Parse("https://repo.maven.apache.org/maven2"))) }}
	routes := http.NewServeMux()
	routes.Handle("/", central)
	routes.Handle("/org/jacoco/", http.NotFoundHandler())
	mirror := httptest.NewServer(routes)
	defer mirror.Close()
	rules := defaults()
	rules.Registries.Maven = mirror.URL
	base, edits := unforkedMaven()
	outcome, _ := try(t, rules, base, edits)
	expect(t, outcome, proof.Passing, "JaCoCo could not be set up")
}

func TestToolchainsCoverGradleBesideItsOwnJaCoCo(t *testing.T) {
	t.Parallel()
	base, edits := priceModules()
	outcome, _ := try(t, defaults(), base.with(files{
		"settings.gradle":    "include 'core', 'web', 'spare'\n",
		"gradle.properties":  "org.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC\n",
		"web/build.gradle":   "dependencies { implementation project(':core') }\n",
		"spare/build.gradle": "version = '1'\n",
		"build.gradle": `subprojects {
			apply plugin: 'java'
			apply plugin: 'jacoco'
			repositories { mavenCentral() }
			dependencies { testImplementation 'junit:junit:4.13.2' }
			test { jvmArgs = ['-Down=kept'] }
		}`,
	}), edits)
	expect(t, outcome, proof.Passing)
	expectMarkedLines(t, outcome, edits)
}
