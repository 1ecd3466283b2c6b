package command_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/command"
)

// Only a comment that opens with the prefix is a command, a verb that acts is one that was typed, and git takes every base.
func FuzzComment(f *testing.F) {
	for _, comment := range []string{
		"/draftproof retry", "\ufeff\r\n /Draftproof: please approve!\r\nthanks", "/draftproof ci", "/draftproof stop it", "> /draftproof update",
		"/draftproof retry --base release/1.2\nand more", "/draftproof retry —base=`a`.", "/draftproof retry --base a.lock", "/draftproof retry --base a.lock/b",
		"/draftproof retry --base a..", "/draftproof retry --base 'a.'", "/draftproof retry --base @", "/draftproof retry --base \xff",
	} {
		f.Add(comment)
	}
	f.Fuzz(func(t *testing.T, comment string) {
		verb, lower := command.Parse(comment), strings.ToLower(comment)
		if verb != command.None && !strings.HasPrefix(strings.TrimSpace(strings.TrimPrefix(lower, "\ufeff")), "/draftproof") {
			t.Fatalf("%q is a command", verb)
		}
		switch verb {
		case command.Approve, command.CI, command.Update, command.Retry, command.Stop:
			if !strings.Contains(lower, string(verb)) {
				t.Fatalf("nobody typed %q", verb)
			}
		default:
		}
		for _, quoted := range []string{"> " + comment, "```\n" + comment, "I tried\n" + comment} {
			if command.Parse(quoted) != command.None {
				t.Fatalf("%q is a command", quoted)
			}
		}
		if saved := command.Parse(strings.ReplaceAll(comment, "\n", "\r\n")); saved != verb {
			t.Fatalf("%q with LF, and %q with CRLF", verb, saved)
		}
		if base := command.Base(comment); base != "" && verb == command.RetryOn {
			if strings.HasPrefix(base, "-") || !strings.Contains(comment, base) || exec.CommandContext(t.Context(), "git", "check-ref-format", "refs/heads/"+base).Run() != nil {
				t.Fatalf("%q is not a branch that was named", base)
			}
		}
	})
}
