package main

import (
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/redact"
)

// liveProgress is the record of a command that has no database: it narrates actions as they come.
func liveProgress(out io.Writer, redactor *redact.Redactor) record.Func {
	start := time.Now()
	var writing sync.Mutex
	return func(_ context.Context, action record.Action) error {
		writing.Lock()
		defer writing.Unlock()
		action.Path, action.Content = redactor.String(action.Path), redactor.Bytes(action.Content)
		narrate(out, time.Since(start), action)
		return nil
	}
}

// narrate prints a line for an action that is worth watching.
func narrate(out io.Writer, elapsed time.Duration, action record.Action) {
	if line := describe(action); line != "" {
		fmt.Fprintf(out, "%5.1fs  %s\n", elapsed.Seconds(), oneLine(line))
	}
}

func describe(action record.Action) string {
	switch name, outcome, detail := action.Name, action.Outcome, action.Detail; {
	case name == record.PermissionCheck && outcome == record.Done:
		return action.Actor + " has write access"
	case name == record.CommandRun && outcome == record.Intent:
		return fmt.Sprintf("sandbox (%s): %s", detail["for"], action.Content)
	case name == record.CommandRun && outcome == record.Failed && detail["exceeded"] != nil:
		return fmt.Sprintf("sandbox (%s): stopped, as it %s", detail["for"], detail["exceeded"])
	case name == record.CommandRun && outcome == record.Failed:
		return fmt.Sprintf("sandbox (%s): exit status %v", detail["for"], detail["exit"])
	case name == record.SourceFetch && outcome == record.Intent:
		return fmt.Sprintf("fetching (%s) %s", detail["kind"], action.Path)
	case name == record.EgressRefused:
		return fmt.Sprintf("set-up may not reach %v", detail["hosts"])
	case name == record.ModelReply && outcome == record.Failed:
		return "the model's provider failed: " + string(action.Content)
	case name == record.FileRead && action.Path != "":
		return "the model reads " + action.Path
	case name == record.FileEdit:
		return "the model edits " + action.Path
	case name == record.FileSuggest:
		return "the model suggests a change to " + action.Path
	case name == record.GuardHalt:
		return "a guard stops the model at " + action.Path
	case name == record.ProofVerdict:
		return fmt.Sprintf("verdict: %s on tree %.7s", detail["verdict"], detail["tree"])
	case name == record.BranchCreate && outcome == record.Done:
		return fmt.Sprintf("pushed %s", detail["branch"])
	case name == record.PullCreate && outcome == record.Done:
		return "opened a draft pull request"
	}
	return ""
}
