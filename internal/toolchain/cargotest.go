package toolchain

import (
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// rustCommand is a `cargo test` command, taken apart. A suite is named as cargo selects it: "PACKAGE --test NAME".
type rustCommand struct {
	// packages and targets choose the suites; options say how to build them; libtest is what follows "--".
	packages, targets, options, libtest []string
}

func rustHarness(p Project) *Harness {
	command, ok := rustParse(p.Test)
	if !ok {
		return nil
	}
	harness := &Harness{
		Argv: command.argv(), Read: rustRead, Readable: rustReadable, Cover: rustCover(p, command.argv()),
		Suite: func(file string) string { return rustSuiteOf(p, file) },
		Env: []string{
			// Only on one thread is a test named before it runs, so that an abort can be laid at its door.
			"RUST_TEST_THREADS=1", "RUST_TEST_NOCAPTURE=0",
			// Each doc test is a process of its own.
			"CARGO_BUILD_RUSTDOCFLAGS=--test-args=--test-threads=" + strconv.Itoa(runtime.GOMAXPROCS(0)),
			"CARGO_TERM_QUIET=false", "CARGO_TERM_VERBOSE=false", "CARGO_TERM_COLOR=never",
			"INSTA_UPDATE=no", "INSTA_FORCE_PASS=0",
		},
	}
	// A command that picks its own tests is not narrowed, since cargo would add our choice to its own.
	if len(command.libtest) == 0 && (len(command.targets) == 0 || slices.Equal(command.targets, []string{"--all-targets"}) || slices.Equal(command.targets, []string{"--tests"})) {
		harness.Only, harness.Rest = command.only, command.rest
	}
	return harness
}

func rustParse(argv []string) (command rustCommand, ok bool) {
	verb := slices.IndexFunc(argv, func(arg string) bool { return arg != "cargo" && !strings.HasPrefix(arg, "-") })
	if argv[0] != "cargo" || verb < 0 || argv[verb] != "test" && argv[verb] != "t" {
		return command, false
	}
	among := func(flag, flags string) bool { return slices.Contains(strings.Fields(flags), flag) }
	inLibtest := false
	for args := slices.Concat(argv[1:verb], argv[verb+1:]); len(args) > 0; {
		flag, size := args[0], 1
		if among(flag, "-p --package --exclude --test --bin --example --bench -F --features -j --jobs --profile --target --target-dir --manifest-path --config -Z --color --message-format --format --test-threads") {
			size = min(2, len(args))
		}
		switch flag, _, _ = strings.Cut(flag, "="); {
		case flag == "--":
			inLibtest = true
		case among(flag, "-q --quiet -v -vv --verbose --color --message-format --no-fail-fast --fail-fast --format --test-threads --nocapture --no-capture --show-output"):
		case inLibtest:
			command.libtest = append(command.libtest, args[:size]...)
		case among(flag, "--workspace --all --package --exclude") || strings.HasPrefix(flag, "-p"):
			command.packages = append(command.packages, args[:size]...)
		case among(flag, "--lib --doc --test --tests --bin --bins --example --examples --bench --benches --all-targets") || !strings.HasPrefix(flag, "-"):
			command.targets = append(command.targets, args[:size]...)
		default:
			command.options = append(command.options, args[:size]...)
		}
		args = args[size:]
	}
	return command, true
}

func (c rustCommand) argv() []string {
	argv := slices.Concat([]string{"cargo", "test", "--no-fail-fast", "--message-format=json"}, c.packages, c.options, c.targets)
	if len(c.libtest) > 0 {
		argv = slices.Concat(argv, []string{"--"}, c.libtest)
	}
	return argv
}

// rustMaxNames keeps a list of test names well inside the limit on a command's arguments.
const rustMaxNames = 1000

// only leaves the choice of packages alone, because that decides which features are on.
func (c rustCommand) only(tests []ID) []string {
	targets, names := map[string]bool{}, map[string]bool{}
	for _, test := range tests {
		_, target, _ := strings.Cut(test.Suite, " ")
		targets[target], names[ordinal.ReplaceAllString(test.Name, "")] = true, true
	}
	if targets["--doc"] && len(targets) > 1 {
		// Cargo cannot select doc tests together with others.
		return nil
	}
	c.targets = rustFlags(targets)
	if !targets["--doc"] && !names[""] && !names[rustWholeProgram] && len(names) <= rustMaxNames {
		c.libtest = append([]string{"--exact"}, slices.Sorted(maps.Keys(names))...)
	}
	return c.argv()
}

func rustFlags(set map[string]bool) []string {
	return strings.Fields(strings.Join(slices.Sorted(maps.Keys(set)), " "))
}

// rest goes on after an abort, which ends its test program, and after a compile error, at which cargo runs nothing at all.
func (c rustCommand) rest(all, last Results) (commands [][]string) {
	switch {
	case last.buildFailed && !all.merged:
		// Only `cargo build` can keep going, and so tell which targets do compile.
		survey := slices.Concat([]string{"cargo", "build", "--keep-going", "--message-format=json"}, c.packages, c.options, c.targets)
		if len(c.targets) == 0 {
			survey = append(survey, "--tests")
		}
		return [][]string{survey}
	case last.buildFailed:
		return c.around(all.Broken, last.crashed)
	}
	for _, suite := range last.crashed {
		c.targets, c.libtest = strings.Fields(suite)[1:], []string{"--exact"}
		for _, test := range all.Tests {
			if test.Suite == suite {
				c.libtest = append(c.libtest, "--skip", test.Name)
			}
		}
		if len(c.libtest) <= 2*rustMaxNames {
			commands = append(commands, c.argv())
		}
	}
	return commands
}

// around runs the suites that were built. A package with a broken target goes by itself,
// since a flag selects the targets of that name in all the packages of a command.
func (c rustCommand) around(broken []Breakage, built []string) (commands [][]string) {
	packages, targets := map[string]map[string]bool{}, map[string]map[string]bool{}
	for _, suite := range built {
		name, target, _ := strings.Cut(suite, " ")
		group := ""
		switch {
		case target == "--doc" && len(c.targets) > 0:
			continue
		case target == "--doc":
			group = target
		case slices.ContainsFunc(broken, func(b Breakage) bool { return strings.HasPrefix(b.Suite, name+" ") }):
			group = name
		}
		if packages[group] == nil {
			packages[group], targets[group] = map[string]bool{}, map[string]bool{}
		}
		packages[group]["-p "+name], targets[group][target] = true, true
	}
	for _, group := range slices.Sorted(maps.Keys(packages)) {
		c.packages, c.targets = rustFlags(packages[group]), rustFlags(targets[group])
		commands = append(commands, c.argv())
	}
	return commands
}
