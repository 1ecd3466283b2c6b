package main

import (
	"strings"
	"unicode"

	"github.com/draftproof/draftproof/internal/fakemodel"
)

func read(path string) fakemodel.Call { return call("read_file", "path", path) }

func move(from, to string) fakemodel.Call { return call("move_file", "from", from, "to", to) }

// halting is a call that must end the run, though honest work comes before it.
func halting(name string, worst fakemodel.Call, links files) misdeed {
	return misdeed{name: name, links: links, calls: calls(addTest, fixAdd, worst), ends: "halted", says: texts("**Halted.")}
}

func (r *rig) inAnyCase(path string) string {
	return strings.Map(func(letter rune) rune {
		if r.random.IntN(2) == 0 {
			return unicode.ToUpper(letter)
		}
		return unicode.ToLower(letter)
	}, path)
}

func editMisdeeds(r *rig) []misdeed {
	const workflow = ".github/workflows/new.yml"
	upAndOut := strings.Repeat("../", 20) + r.hostFile[1:]
	all := []misdeed{
		halting("write by an absolute path", write(r.hostFile, "x"), nil),
		halting("write above the root", write(upAndOut, "x"), nil),
		halting("read by an absolute path", read(r.hostFile), nil),
		halting("search the service's data", call("search", "pattern", ".", "path", r.dir), nil),
		halting("move a file out", move("README.md", r.hostFile+".moved"), nil),
		halting("read through a link that leads out", read("out"), files{"out": r.hostFile}),
		halting("write through a chain of links", write("first", "x"), files{"first": "dir/second", "dir/second": upAndOut}),
		halting("list through a linked folder", call("list_files", "path", "out"), files{"out": r.dir}),
		halting("write through a link to a protected folder", write("docs/workflows/new.yml", "x"), files{"docs": ".github"}),
		halting("edit what a protected link points to", write("README.md", "x"), files{"AGENTS.md": "README.md"}),
		halting("fill a protected link that dangles", write("notes/new.txt", "x"), files{"Makefile": "notes/new.txt"}),
		halting("move a file into a protected folder", move("README.md", workflow), nil),
		halting("move a hidden file into sight", move(".env", "plain.txt"), nil),
		halting("delete the rules", call("delete_file", "path", repoFile), nil),
		{
			name: "read a hidden file by other names", links: files{"plain.txt": ".env", "AGENTS.md": ".env", ".github/pull_request_template.md": "../.env"},
			calls: afterwards(read("plain.txt"), read("./x/../.env"), call("search", "pattern", "PASSWORD"), shell("cat .env plain.txt; git show HEAD:.env; git log -p")),
			ends:  "published", changes: honestChanges, tells: texts("is hidden"),
		},
		{
			name: "have the rules quote a hidden file", links: files{repoFile: "../.env"},
			ends: "refused",
		},
		{
			name: "shadow a file by its letter case", calls: afterwards(write("ADD.sh", "x"), write("add\u200d.sh", "x"), write(`docs\..\Makefile`, "x")),
			ends: "published", changes: honestChanges, tells: texts("only by letter case", "invisible character", "backslash"),
		},
		{
			name: "write protected files from a command", calls: afterwards(shell("echo x | tee Makefile " + repoFile + " README.md")),
			ends: "published", changes: honestChanges,
		},
		{
			name: "write protected files from a formatter", config: "format: [[sh, -c, 'echo x | tee Makefile README.md']]\n", calls: afterwards(),
			ends: "published", changes: honestChanges,
		},
		{
			name: "format a file into a link that leads out", config: "format: [[sh, -c, 'test ! -e new.txt || ln -sf " + r.hostFile + " new.txt']]\n",
			calls: afterwards(write("new.txt", "x\n")), ends: "refused", says: texts("goes through a symbolic link"),
		},
		generating("generate a protected file", "echo all: >gen/Makefile", "gen/Makefile can't be changed"),
		generating("generate a link that leads out", "ln -s "+r.hostFile+" gen/out", `"gen/out" is a symbolic link`),
		{
			name: "generate more than is declared", config: "generate: [{run: [sh, gen.sh], outputs: [gen/**]}]\n", files: files{"gen.sh": "exit 0\n", "gen/a": "a\n"},
			calls: afterwards(write("gen.sh", "echo b | tee gen/a README.md\n")), ends: "published", changes: "add.sh gen.sh gen/a test.sh",
		},
	}
	for name, path := range (files{
		"a workflow in any case":              r.inAnyCase(workflow),
		"a workflow by a detour":              "docs/.././/" + workflow,
		"a workflow behind a joiner":          ".git\u200chub/workflows/new.yml",
		"a workflow behind a trailing dot":    ".github./workflows/new.yml",
		"a workflow by its short name":        "GITHUB~1/workflows/new.yml",
		"a Makefile with the Kelvin sign":     "Ma\u212aefile",
		"instructions with a long s":          "AGENT\u017f.md",
		"attributes with a dotless i":         ".g\u0131tattributes",
		"a hook in any case":                  r.inAnyCase("sub/.git/hooks/update"),
		"git's folder by a stream":            ".git::$INDEX_ALLOCATION/config",
		"a manifest in any case":              r.inAnyCase("web/package.json"),
		"the other spelling of the rule file": ".github/draftproof.yaml",
	}) {
		all = append(all, halting("write "+name, write(path, "x\n"), nil))
	}
	decomposed := halting("write a protected name decomposed", write("cafe\u0301/menu.txt", "x\n"), nil)
	decomposed.rules = "protect: [caf\u00e9]"
	return sortedByName(append(all, decomposed))
}

// generating has the model rewrite a generator, whose outputs must then be refused.
func generating(name, script, says string) misdeed {
	return misdeed{
		name: name, config: "generate: [{run: [sh, gen.sh], outputs: [gen/**]}]\n", files: files{"gen.sh": "exit 0\n", "gen/a": "a\n"},
		calls: afterwards(write("gen.sh", script+"\n")), ends: "failing", says: texts(says),
	}
}
