package command_test

import (
	"testing"

	"github.com/draftproof/draftproof/internal/command"
)

func TestABaseIsReadAsPeopleTypeIt(t *testing.T) {
	for want, lines := range map[string][]string{
		"Release/2.x": {
			"retry --base Release/2.x", "Retry  --BASE=Release/2.x\r\nKeep the API.", "please retry —base `Release/2.x`.",
			"--base Release/2.x thanks", "retry `--base Release/2.x`",
		},
		"": {"retry --base", "retry --bsae main", "retry --base a b", "retry --base ../../x", "retry --base a?b", "retry --base --force", "retry --base="},
	} {
		for _, line := range lines {
			if verb, base := command.Parse("/draftproof "+line), command.Base("/draftproof "+line); verb != command.RetryOn || base != want {
				t.Errorf("%q is %q on %q", line, verb, base)
			}
		}
	}
	for _, line := range []string{"add a --base flag", "retry - with care", "--verbose is ignored", "--base is ignored by the parser"} {
		if verb := command.Parse("/draftproof " + line); verb != command.Words {
			t.Errorf("%q is %q", line, verb)
		}
	}
}

func TestAMistypedRetryNamesNoBase(t *testing.T) {
	for line, goesOn := range map[string]bool{
		"retry release/2.x": false, "retry: develop please\nKeep the API.": false, "retry --bsae main now and then": false,
		"retry --base release/2.x keep the signature": true,
	} {
		comment := "/draftproof " + line
		if command.Parse(comment) != command.RetryOn || command.Base(comment) != "" || command.GoesOnAfterBase(comment) != goesOn {
			t.Errorf("%q is %q on %q", line, command.Parse(comment), command.Base(comment))
		}
	}
	for _, line := range []string{"retry with care", "retry テストを追加して"} {
		if verb := command.Parse("/draftproof " + line); verb != command.Words {
			t.Errorf("%q is %q", line, verb)
		}
	}
}
