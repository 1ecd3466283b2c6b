package main

type auditCommand struct {
	List  auditListCommand  `cmd:"" default:"withargs" help:"List what is on the record. The word list may be left out."`
	Cause auditCauseCommand `cmd:"" help:"Say who caused a commit."`
	Costs auditCostsCommand `cmd:"" help:"Show what each repository cost, and per merged pull request."`
}
