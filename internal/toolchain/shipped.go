package toolchain

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/outline"
)

// testFolders are the names that make a folder look like tests' own.
var testFolders = strings.Fields("test tests testing spec __tests__ fixtures __fixtures__")

// runsAsTest reports whether the runner ran tests from a file that is not source with tests inside it.
func (s Sorter) runsAsTest(file string, content []byte) bool {
	if path.Ext(file) == ".rs" {
		folder := rustPackageFolder(s.project, file)
		return slices.ContainsFunc(rustManifestIn(s.project.tree, folder).Test, func(target struct{ Name, Path string }) bool {
			return path.Join(folder, target.Path) == file
		})
	}
	onlyExamples := s.ran.examples[file] || bytes.Contains(content, []byte(">>> ")) && len(testNames(file, content)) == 0
	return !onlyExamples && s.InlineTests(file, content) == "" && s.RanTests(file, content)
}

// isShipped reports whether code that is named or placed like a test's helper is part of the product.
// That takes evidence: a helper that passed for source could be bent to make old tests pass.
func (s Sorter) isShipped(file string, content []byte) bool {
	extension, unit := path.Ext(file), testLikePart(file)
	switch {
	case !slices.Contains(codeExtensions, extension), isIn(file, "testdata"), nodeIsSuite(file), path.Base(file) == "conftest.py", s.runsAsTest(file, content):
		return false
	case extension == ".go":
		return s.isShippedGoPackage(path.Dir(file))
	case extension == ".rs":
		return !outline.IsTestModule(file, content) && s.isShippedRustModule(unit)
	case slices.Contains(jvmExtensions, extension):
		return jvmMatch(`(?:^|/)src/([^/]+)/`, file) == "main"
	case s.ranBelow(unit):
		return false
	case s.productImports(unit):
		return true
	}
	// A product whose tests all live elsewhere has no use for helpers inside it.
	product := s.productFolder(unit, extension)
	return product != "" && len(s.ran.files) > 0 && !s.ranBelow(product) && len(testNames(file, content)) == 0 && !usesRunner.Match(content)
}

var usesRunner = regexp.MustCompile(`(?m)^(import|from) pytest\b|["'](vitest|@jest/|@testing-library/|node:test|chai|sinon)`)

// testLikePart returns the outermost folder of a path that is named for tests, or else the path without its extension.
func testLikePart(file string) string {
	parts := strings.Split(file, "/")
	if at := slices.IndexFunc(parts[:len(parts)-1], func(part string) bool { return slices.Contains(testFolders, part) }); at >= 0 {
		return path.Join(parts[:at+1]...)
	}
	return strings.TrimSuffix(file, path.Ext(file))
}

// ranBelow reports whether the runner ran tests from a folder.
func (s Sorter) ranBelow(folder string) bool {
	for file := range s.ran.files {
		if strings.HasPrefix(file, folder+"/") && !s.ran.examples[file] {
			return true
		}
	}
	return len(s.ran.unplaced) > 0 && slices.ContainsFunc(filesBelow(s.project.tree, folder), func(file string) bool {
		content, _ := s.project.tree.Read(file)
		return !s.ran.examples[file] && s.RanTests(file, content)
	})
}

// productFolder returns the Python package, or else the src or lib folder, around a path.
func (s Sorter) productFolder(unit, extension string) (product string) {
	top := Project{Dir: ".", tree: s.project.tree}
	for folder := path.Dir(unit); folder != "."; folder = path.Dir(folder) {
		if extension == ".py" && top.has(folder+"/__init__.py") || extension != ".py" && matchesName(folder, "src", "lib") {
			product = folder
		}
	}
	return product
}

// notProduct matches the path of code that may use a test's helper without being a test.
var notProduct = regexp.MustCompile(`(?i)test|\bspec\b|mock|fixture|\bstor(y|ies)|\.config\.|\bbench|\b(scripts|tools|e2e|cypress)/|\bsetup\.|noxfile|\.conf\.`)

// productImports reports whether source that has nothing to do with tests imports a module, or one inside a folder.
func (s Sorter) productImports(unit string) bool {
	return slices.ContainsFunc(s.project.tree.Files, func(file string) bool {
		if !IsCode(file) || isAside(file) || notProduct.MatchString(file) {
			return false
		}
		content, _ := s.project.tree.Read(file)
		return imports(file, content, unit) && s.InlineTests(file, content) == ""
	})
}

// isShippedGoPackage is false for a package that only other packages' tests import, and for input that Go does not build.
func (s Sorter) isShippedGoPackage(folder string) bool {
	suite := goPackage(s.project, folder)
	if suite == "" {
		return false
	}
	return slices.ContainsFunc(s.ran.unplaced, func(test Test) bool { return test.Suite == suite }) || s.productImportsGo(suite)
}

func (s Sorter) productImportsGo(suite string) bool {
	return slices.ContainsFunc(s.project.filesNamed("*.go"), func(file string) bool {
		if strings.HasSuffix(file, "_test.go") || isFixture(file) {
			return false
		}
		content, _ := s.project.tree.Read(file)
		return bytes.Contains(content, []byte(`"`+suite+`"`))
	})
}

// isShippedRustModule reports whether a module below src is declared for every build.
func (s Sorter) isShippedRustModule(unit string) bool {
	parent := path.Dir(unit)
	return isIn(unit, "src") && slices.ContainsFunc([]string{parent + ".rs", parent + "/mod.rs", parent + "/lib.rs", parent + "/main.rs"}, func(owner string) bool {
		content, _ := s.project.tree.Read(owner)
		modules := slices.DeleteFunc(outline.Modules(owner, content), func(m outline.Module) bool { return m.Name != path.Base(unit) })
		return len(modules) > 0 && !slices.ContainsFunc(modules, func(m outline.Module) bool { return m.IsOnlyForTests })
	})
}
