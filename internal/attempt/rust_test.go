//go:build toolchains

package attempt_test

import (
	"fmt"
	"testing"

	"github.com/draftproof/draftproof/internal/fakeregistry"
	"github.com/draftproof/draftproof/internal/proof"
)

// Cargo would not notice this edit, just as it does not notice a file that is older than its last build.
func TestCargoNeverRunsACachedBuildOfTheWorkspace(t *testing.T) {
	t.Parallel()
	base := files{
		"Cargo.toml": "[package]\nname = \"cached-sums\"\nversion = \"0.1.0\"\nedition = \"2021\"\n",
		// With rerun-if-changed, cargo has no reason to run this again.
		"build.rs": `fn main() {
			println!("cargo:rerun-if-changed=build.rs");
			println!("cargo:rustc-env=ANSWER={}", std::fs::read_to_string("answer.txt").unwrap());
		}`,
		"answer.txt":  "41",
		"src/lib.rs":  `pub const ANSWER: &str = env!("ANSWER");`,
		"tests/it.rs": `#[test] fn answers() { assert_eq!(cached_sums::ANSWER, "42"); }`,
	}
	outcome, _ := try(t, defaults(), base, files{"answer.txt": "42"})
	expect(t, outcome, proof.Proven, "Name:answers")
}

func TestCargoWithNoLockfileTakesTheNewestCratesThatCompile(t *testing.T) {
	t.Parallel()
	registry, rules := fakeregistry.Start(t), defaults()
	rules.Registries.Cargo = registry.URL + "/cargo"
	for minor, needs := range []string{"1.60", "1.70", "1.999"} {
		version := fmt.Sprintf("1.%d.0", minor)
		registry.AddCrate("oracle", version, needs, files{
			"Cargo.toml": fmt.Sprintf("[package]\nname = \"oracle\"\nversion = %q\nrust-version = %q\n", version, needs),
			"src/lib.rs": fmt.Sprintf("pub const ANSWER: i32 = %d;", 41+minor),
		})
	}
	base := files{
		"Cargo.toml":  "[package]\nname = \"asker\"\nversion = \"0.1.0\"\nedition = \"2021\"\nrust-version = \"1.60\"\n\n[dev-dependencies]\noracle = \"1\"\n",
		"src/lib.rs":  "pub const ANSWER: i32 = 40;\n",
		"tests/it.rs": "#[test] fn asks() { assert_eq!(asker::ANSWER, oracle::ANSWER); }\n",
	}
	outcome, _ := try(t, rules, base, files{"src/lib.rs": "pub const ANSWER: i32 = 42;\n"})
	expect(t, outcome, proof.Proven, "Name:asks")
}
