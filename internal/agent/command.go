package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/inert"
)

const (
	maxCommandExcerpt = 8 << 10
	// maxSuccessExcerpt is for long output of a command that went well, which is mostly lines that say so.
	maxSuccessExcerpt = 2 << 10
	// maxArgvBytes stays below what Linux allows for one argument.
	maxArgvBytes = 64 << 10
	maxArgs      = 1000
	useAShell    = `For a shell, use ["sh","-c","…"].`
)

func runCommand(ctx context.Context, l *loop, a arguments) (string, error) {
	if err := checkArgv(a.Argv); err != nil {
		return "", err
	}
	if l.Redactor.Holds(strings.Join(a.Argv, " ")) {
		return "", mistake("Not run: argv holds one of the service's secrets, and others can read a command line.")
	}
	dir, err := l.Editor.Folder(cmp.Or(a.Dir, l.Task.Dir))
	if err != nil {
		return fromEditor("", fmt.Errorf("dir: %w", err))
	}
	result, err := l.Run(ctx, a.Argv, dir)
	if err != nil {
		return "", err
	}
	status := fmt.Sprintf("Exit code %d", result.ExitCode)
	if result.Note != "" {
		status += " (" + defuse(result.Note) + ")"
	}
	if len(result.Output) == 0 {
		return status + ", no output.", nil
	}
	limit := maxCommandExcerpt
	if result.ExitCode == 0 && len(result.Output) > limit {
		limit = maxSuccessExcerpt
	}
	return status + ".\n" + l.output("command", string(result.Output), limit), nil
}

// checkArgv catches a shell's command line, which would fail in puzzling ways.
func checkArgv(argv []string) error {
	joined := strings.Join(argv, " ")
	switch {
	case len(argv) == 0 || argv[0] == "":
		return mistake("argv must start with the program to run.")
	case len(joined) > maxArgvBytes || len(argv) > maxArgs:
		return mistakef("argv may hold at most %d words and %d KiB. Put a long script in a scratch file.", maxArgs, maxArgvBytes>>10)
	case strings.ContainsRune(joined, 0):
		return mistake("argv can't hold a NUL character.")
	case strings.ContainsAny(argv[0], " \t\n"):
		return mistakef("There is no shell to split a command line: argv must be %s. %s", texts.words, useAShell)
	case argv[0] == "cd":
		return mistake("There is no shell, and so no cd. Give the folder as dir.")
	case strings.Contains(argv[0], "="):
		return mistake(`There is no shell to set variables. Use ["env","NAME=value","program",…].`)
	}
	operators := []string{"|", "||", "&&", "&", ">", ">>", "<", "2>", "2>&1", "2>/dev/null", ">/dev/null"}
	if i := slices.IndexFunc(argv, func(word string) bool { return slices.Contains(operators, word) }); i >= 0 {
		return mistakef("There is no shell, so %q would be an ordinary argument. Both output streams are shown, and long output is trimmed for you. %s", argv[i], useAShell)
	}
	return nil
}

// output wraps a program's output. If it is long, the model sees its head and
// tail and can read the rest as a file. Redacting comes first, as a cut could split a secret.
func (l *loop) output(source, output string, limit int) string {
	output = l.clean(inert.Terminal(output))
	if len(output) <= limit {
		return untrusted(source, output)
	}
	// The step keeps a resumed or later run from giving an old name to new output.
	l.outputs++
	file := l.Editor.KeepOutput(fmt.Sprintf("%d-%d.txt", l.Inherited+l.Spent.Steps, l.outputs), output)
	return untrusted(source, shorten(output, limit)) + fmt.Sprintf("\nUp to 1 MiB of it is in %s, which only read_file and search can see.", file)
}
