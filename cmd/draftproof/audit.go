package main

type auditCommand struct {
	List       auditListCommand       `cmd:"" default:"withargs" help:"List what is on the record. The word list may be left out."`
	Cause      auditCauseCommand      `cmd:"" help:"Say who caused a commit."`
	Verify     auditVerifyCommand     `cmd:"" help:"Check that the record is what was signed, and name the place where it is not."`
	Checkpoint auditCheckpointCommand `cmd:"" help:"Print the latest signed checkpoint, to keep elsewhere."`
	Accept     auditAcceptCommand     `cmd:"" help:"Let sealing go on after a restore from a backup or the loss of a key."`
	Erase      auditEraseCommand      `cmd:"" help:"Remove content, on the record. It is a dry run without --yes."`
	Costs      auditCostsCommand      `cmd:"" help:"Show what each repository cost, and per merged pull request."`
}
