//go:build toolchains

package outline

import "testing"

func TestToolchainsRunUndoneForms(t *testing.T) {
	for _, p := range []program{
		{
			path: "a.py", run: []string{"python3", "a.py"}, want: "3 a\n  b||x",
			old: "from math import floor\nclass A:\n  def half(self, n): return floor(n / 2)\n  def subject(self, n) -> str:\n    m = self.half(n)\n    return f'''{m} a\n  b'''\n",
			now: "class A:\n    def subject(self, count) -> str:\n        'Doc.'\n        return str(count)\nprint(A().subject(7))\n",
		},
		{
			path: "a.js", run: []string{"node", "a.js"}, want: `{"a":"x/y"}|{}`,
			old: "const { join, sep } = require('path')\nconst subject = (a) => ({ a: { a }.a + sep + join('y') })",
			now: "const { sep } = require('path')\nconst subject = (b) => { return { b, sep } }\nconsole.log(JSON.stringify(subject('x')))",
		},
		{
			path: "a.rs", run: []string{"sh", "-c", "rustc --edition 2021 a.rs && ./a"}, want: "<1>||x",
			old: "use std::fmt::Write;\nfn subject(a: u8) -> String { let mut s = String::new(); write!(s, \"<{a}>\").unwrap(); s }",
			now: "#![deny(warnings)]\nuse std::cmp::max;\nfn subject(b: u8, c: u8) -> String { max(b, c).to_string() }\nfn main() { println!(\"{}\", subject(1, 2)); }",
		},
		{
			path: "A.java", run: []string{"java", "A.java"}, want: "5|0|1",
			old: "import java.util.List;\nclass A { static final int STEP = 3;\n static int subject(int a) { return List.of(a, a).size() + STEP; } }",
			now: "class A { static int subject(int b, int c) { return b * c; }\n public static void main(String[] s) { System.out.println(subject(4, 2)); } }",
		},
	} {
		t.Run(p.path, p.check)
	}
}
