package toolchain

import (
	"fmt"
	"strings"
	"testing"
)

func rustHarnessOf(command string) *Harness {
	return rustHarness(Project{Test: strings.Fields(command)})
}

// rustSpelled leaves out the flags that every command has.
func rustSpelled(commands ...[]string) string {
	return strings.NewReplacer(" --no-fail-fast", "", " --message-format=json", "").Replace(fmt.Sprint(commands))
}

func TestCargoCommands(t *testing.T) {
	for command, want := range map[string]struct{ all, narrowed string }{
		"cargo --locked test -q -p a --features x":                                {"[[cargo test -p a --locked --features x]]", "[[cargo test -p a --locked --features x --test it -- --exact adds]]"},
		"cargo test --all-targets --color always -- --nocapture --test-threads 2": {"[[cargo test --all-targets]]", "[[cargo test --test it -- --exact adds]]"},
		"cargo test parser":         {all: "[[cargo test parser]]"},
		"cargo t --lib -- --skip x": {all: "[[cargo test --lib -- --skip x]]"},
	} {
		harness, narrowed := rustHarnessOf(command), ""
		if harness.Only != nil {
			narrowed = rustSpelled(harness.Only([]ID{{"a --test it", "adds"}}))
		}
		if all := rustSpelled(harness.Argv); all != want.all || narrowed != want.narrowed {
			t.Errorf("%s: got %s and %s", command, all, narrowed)
		}
	}
	for _, command := range []string{"cargo", "cargo nextest run", "make test"} {
		if rustHarnessOf(command) != nil {
			t.Errorf("%s is taken for `cargo test`", command)
		}
	}
	if argv := rustHarnessOf("cargo test").Only([]ID{{Suite: "a --doc"}, {Suite: "a --lib"}}); argv != nil {
		t.Errorf("cargo refuses %v", argv)
	}
}

func rustArtifact(pkg, kind, name string, test bool) string {
	return fmt.Sprintf(`{"reason":"compiler-artifact","package_id":"path+file:///workspace/%s#0.1.0","target":{"kind":[%q],"name":%q,"doctest":%t},"profile":{"test":%t},"executable":"/t/%[1]s-%[3]s"}`+"\n",
		pkg, kind, name, kind == "lib", test)
}

func rustReadText(text string) Results { return rustRead(Run{Output: strings.NewReader(text)}) }

func TestCargoResults(t *testing.T) {
	build := rustArtifact("a", "lib", "a", false) + rustArtifact("a", "test", "it", true) + `{"reason":"build-finished","success":true}` + "\n"
	const it = "     Running tests/it.rs (/t/a-it)\n\n"
	for name, test := range map[string]struct{ output, want string }{
		"results and a message": {it + `running 3 tests
test x ... FAILED
test y - should panic ... ok
test z ... ignored, slow

failures:

---- x stdout ----
test w ... ok

thread 'x' (7) panicked at tests/it.rs:2:5:
assertion failed
  left: 1
 right: 2

failures:
    x

test result: FAILED. 1 passed
`, "x failed assertion failed (left: 1, right: 2)|y passed |z skipped slow|"},
		"output that escapes capture": {it + `running 3 tests
test x ... Compiling
test tests/ui/a.rs ... ok
test tests/ui/b.rs ... ok
ok
test y ... no newlineok
test z ... ok
FAILED

failures:

failures:
    z

test result: FAILED. 2 passed
`, "x passed |y passed |z failed |"},
		"an exit with status 0":  {it + "running 2 tests\ntest x ...    Doc-tests a\n", "x failed The test program died in this test.|"},
		"a crash after the last": {it + "running 1 test\ntest x ... ok\n\ntest result: ok.\nerror: test failed, to rerun pass `--test it`\n", "x passed |broken a --test it|"},
		"a main of its own":      {it + "wrong\nerror: test failed, to rerun pass `--test it`\n", "(main) failed wrong|"},
		"doc tests": {`   Doc-tests a

running 1 test
test src/lib.rs - f (line 10) ... ok

test result: ok.

running 3 tests
test src/lib.rs - f (line 9) - compile fail ... ignored
test src/lib.rs - (line 1) - compile ... ok
test src/lib.rs - g (line 20) ... FAILED

failures:

---- src/lib.rs - g (line 20) stdout ----
error: cannot find it
Couldn't compile the test.

failures:
    src/lib.rs - g (line 20)

test result: FAILED.
`, "src/lib.rs passed |src/lib.rs - f skipped |src/lib.rs - f (example 2) passed |broken a --doc src/lib.rs - g|"},
	} {
		results, got := rustReadText(build+test.output), ""
		for _, test := range results.Tests {
			first, _, _ := strings.Cut(test.Output, "\n")
			got += fmt.Sprintf("%s %s %s|", test.Name, test.Status, first)
		}
		for _, broken := range results.Broken {
			got += "broken " + broken.Suite + "|"
		}
		if got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}

func TestCargoGoesAroundATargetThatDoesNotCompile(t *testing.T) {
	const failure = `{"reason":"compiler-message","package_id":"path+file:///workspace#a@0.1.0","target":{"kind":["test"],"name":"it"},"message":{"level":"error","rendered":"error: no\n"}}
{"reason":"build-finished","success":false}
`
	harness, all := rustHarnessOf("cargo test --workspace"), rustReadText(failure)
	if got := rustSpelled(harness.Rest(all, all)...); got != "[[cargo build --keep-going --workspace --tests]]" {
		t.Errorf("got %s", got)
	}
	survey := rustReadText(rustArtifact("a", "lib", "a", true) + rustArtifact("b", "lib", "b", false) + rustArtifact("b", "test", "it", true) + failure)
	all.Merge(survey)
	if got := rustSpelled(harness.Rest(all, survey)...); got != "[[cargo test -p b --test it] [cargo test -p b --doc] [cargo test -p a --lib]]" {
		t.Errorf("got %s", got)
	}
	if got := fmt.Sprint(all.Broken); got != "[{a --test it error: no\n build}]" || string(harness.Readable([]byte(failure))) != "error: no\n" {
		t.Errorf("got %s", got)
	}
}
