package main

import "fmt"

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of bash, zsh and fish."`
}

// Each shell asks the program, with the line so far in COMP_LINE. Unlike the library's own, these keep file names on offer.
const bashCompletion = "complete -o default -C draftproof draftproof"

var completions = map[string]string{
	"bash": bashCompletion,
	"zsh":  "(( $+functions[compdef] )) || { autoload -U compinit && compinit; }\nautoload -U bashcompinit && bashcompinit\n" + bashCompletion,
	"fish": `complete -c draftproof -a '(COMP_LINE=(commandline -cp) draftproof)'`,
}

func (c completionCommand) Run(term terminal) error {
	_, err := fmt.Fprintln(term.out, completions[c.Shell])
	return err
}
