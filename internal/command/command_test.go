package command_test

import (
	"testing"

	"github.com/draftproof/draftproof/internal/command"
)

func TestParse(t *testing.T) {
	for want, comments := range map[command.Verb][]string{
		command.None: {
			"", "\n\n", "stop", "Please /draftproof stop", "> /draftproof retry\n\nAgreed.", "```\n/draftproof retry\n```", "`/draftproof retry`",
			"    /draftproof retry", "\n \t/draftproof retry", "<!--\n/draftproof approve\n-->", "Done.\n\n/draftproof ci", "/draftproofs retry", "/draftproof-ci",
		},
		command.Retry:   {"/draftproof retry", "\uFEFF\r\n  /Draftproof  RETRY \r\n", "/draftproof retry."},
		command.Stop:    {"/draftproof stop", "/draftproof: please stop now!", "/draftproof\u00a0stop", "/draftproof stop this", "/draftproof Stop it, please.", "/draftproof stop the run", "/draftproof stop working!"},
		command.Approve: {"/draftproof approve", "/draftproof approve, thanks", "/draftproof approve\r\n\r\nThanks!"},
		command.CI:      {"/draftproof CI", "/draftproof `ci`"},
		command.Update:  {"/draftproof update"},
		command.Help:    {"/draftproof help", "/draftproof", "/draftproof \n"},
		command.Unknown: {"/draftproof aprove", "/draftproof rebase"},
		command.Words: {
			"/draftproof update the docs", "/draftproof stop using a global", "/draftproof approve only if it is small",
			"/draftproof approve\nbut leave the schema alone", "/draftproof stop working on the parser",
			"/draftproof retry\nwith a table test", "/draftproof\nUse a map.", "/draftproof テストを追加してください",
		},
	} {
		for _, comment := range comments {
			if got := command.Parse(comment); got != want {
				t.Errorf("%q is %q, want %q", comment, got, want)
			}
		}
	}
}
