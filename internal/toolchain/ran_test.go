package toolchain

import (
	"strings"
	"testing"
)

// ranIn makes results of "SUITE|NAME|FILE" lines. The file may be left out.
func ranIn(lines ...string) *Results {
	var results Results
	for _, line := range lines {
		fields := append(strings.Split(line, "|"), "")
		results.addFrom(fields[2], ID{fields[0], fields[1]}, Passed, "")
	}
	return &results
}

func TestARoleFollowsWhatTheRunnerRan(t *testing.T) {
	type file struct {
		content string
		want    Role
	}
	const pythonTest, nodeTest = "def test_a(): pass\n", "test('a', () => {})\n"
	for name, c := range map[string]struct {
		ran   *Results
		files map[string]file
	}{
		"Python with its tests apart": {
			ranIn("a|test_a|tests/test_a.py", "b|test_a|checks/prices.py", "c|total (examples 1)|shop/cart.py"),
			map[string]file{
				"pytest.ini": {}, "setup.py": {}, "shop/__init__.py": {}, "shop/cart.py": {">>> total()\n", Source},
				"shop/test/client.py": {"", Source}, "shop/test_utils.py": {"", Source}, "shop/fixtures/load.py": {"", Source},
				"shop/fixtures/users.json": {"", TestFile}, "shop/fixtures/plugin.py": {"import pytest\n", TestFile},
				"shop/test_uncollected.py": {pythonTest, TestFile}, "shop/conftest.py": {"", TestFile},
				"shop/demo.py":    {"from tests import helpers\n", Source},
				"tests/test_a.py": {pythonTest, TestFile}, "tests/helpers.py": {"", TestFile}, "checks/prices.py": {pythonTest, TestFile},
			},
		},
		"Python with its tests inside": {
			ranIn("a|test_a|shop/cart/tests/test_a.py"),
			map[string]file{
				"pytest.ini": {}, "setup.py": {}, "shop/__init__.py": {"from . import test_connection\nfrom django.test import Client\n", Source},
				"shop/cart/tests/test_a.py": {pythonTest, TestFile}, "shop/cart/tests/util.py": {"", TestFile},
				"shop/test/util.py": {"", TestFile}, "shop/test_utils.py": {"", TestFile}, "shop/test_connection.py": {pythonTest, Source},
				"shop/cli.py": {"import shop.fixtures.demo as demo\n", Source}, "shop/fixtures/demo.py": {"", Source},
			},
		},
		"Node": {
			ranIn("a|a|src/a.test.js", "b|a|checks/b.js", "c|a|src/inline.js"),
			map[string]file{
				"package.json": {nodeManifest("test", "vitest"), Source}, "src/a.test.js": {nodeTest, TestFile}, "checks/b.js": {nodeTest, TestFile},
				"src/inline.js": {"if (import.meta.vitest) " + nodeTest, Source}, "src/index.js": {"import {x} from './spec/index.js'\n", Source},
				"src/spec/index.js": {"", Source}, "src/spec/rules.js": {"", Source}, "src/test/render.js": {"", TestFile},
				"src/a.stories.js": {"import './test/render'\n", Source}, "test/helper.js": {"", TestFile},
			},
		},
		"Node with built tests": {
			ranIn("a|a|dist/test/a.js"),
			map[string]file{"package.json": {nodeManifest("test", "tsc && mocha dist/test"), Source}, "src/test/a.ts": {nodeTest, TestFile}, "src/test/util.ts": {"", TestFile}},
		},
		"Go": {
			ranIn("m/fixtures|TestA", "m/app|TestA"),
			map[string]file{
				"go.mod": {"module m\n", Source}, "fixtures/a.go": {"", Source}, "fixtures/a_test.go": {"", TestFile}, "snapshots/a.go": {"", Source},
				"app/a.go": {`import "m/app/fixtures"`, Source}, "app/fixtures/a.go": {"", Source}, "app/fixtures/a.json": {"", TestFile},
				"app/a_test.go": {`import "m/db/fixtures"`, TestFile}, "db/fixtures/a.go": {"", TestFile}, "app/testdata/a.go": {"", TestFile},
			},
		},
		"Rust": {
			ranIn("a --lib|works"),
			map[string]file{
				"Cargo.toml": {"[package]\nname = 'a'\n[[test]]\nname = 'it'\npath = 'checks/it.rs'\n", Source}, "checks/it.rs": {"", TestFile},
				"src/lib.rs":          {"pub mod fixtures;\n#[cfg(test)]\nmod tests;\n#[test]\nfn works() {}\n", Source},
				"src/fixtures/mod.rs": {"", Source}, "src/tests/util.rs": {"", TestFile}, "tests/common/mod.rs": {"", TestFile},
			},
		},
		"JVM": {
			ranIn("a|a.Prices.adds"),
			map[string]file{
				"pom.xml": {}, "checks/a/Prices.java": {"class Prices {\n@Test void adds() {}\n}", TestFile},
				"src/main/java/a/fixtures/A.java": {"", Source}, "src/test/java/a/Util.java": {"", TestFile},
			},
		},
	} {
		contents := map[string]string{}
		for path, file := range c.files {
			contents[path] = file.content
		}
		sorter := Detect(treeOf(contents), ".", Machine{}).Sorter().Given(nil, c.ran)
		for path, file := range c.files {
			if got := sorter.Role(path, []byte(file.content)); got != file.want {
				t.Errorf("%s: %s has role %d, want %d", name, path, got, file.want)
			}
		}
	}
}

func TestATestFileThatDidNotRunIsToldFromAHelper(t *testing.T) {
	ran := ranIn("m/a|TestOld", "m/b|TestNew", "m/a|ExampleF", "a.py|test_a|a.py", "ava|cart › adds up", "app|a.CartTest$Odd.adds")
	sorter := Detect(treeOf(map[string]string{"go.mod": "module m\n", "a.py": ""}), ".", Machine{}).Sorter().Given(ran)
	for _, c := range []struct {
		file, content string
		defines, ran  bool
	}{
		{"a/a_test.go", "package a\nfunc TestOld(t *testing.T) {}", true, true},
		{"a/a_test.go", "//go:build windows\npackage a\nfunc TestNew(t *testing.T) {}", true, false},
		{"a/a_test.go", "package a\nfunc ExampleF() {\n// Output:\n}", true, true},
		{"a/a_test.go", "package a\nfunc TestMain(m *testing.M) {}\nfunc Testify() {}\nfunc ExampleG() {}", false, false},
		{"a/testdata/a_test.go", "package a\nfunc TestOld(t *testing.T) {}", false, false},
		{"a/a_test.go", "not Go", false, false},
		{"a.py", "", true, true},
		{"checks/a.py", "def test_a(): pass", true, false},
		{"test/cart.js", "test('adds up', t => {})", true, true},
		{"test/cart.js", "test.each([1])(`add %s`, () => {})", true, false},
		{"test/util.js", "/a/.test('adds up')", false, false},
		{"a/CartTest.java", "class CartTest {\n@Test void adds() {}\n}", true, true},
		{"a/Cart.java", "class Cart {\n@Test void adds() {}\n}", true, false},
		{"a/Base.java", "abstract class Base {\n@Test void adds() {}\n}", false, false},
	} {
		if defines, ran := sorter.DefinesTests(c.file, []byte(c.content)), sorter.RanTests(c.file, []byte(c.content)); defines != c.defines || ran != c.ran {
			t.Errorf("%s %q: defines tests %t, ran %t", c.file, c.content, defines, ran)
		}
	}
}
