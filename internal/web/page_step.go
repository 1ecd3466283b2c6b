package web

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"github.com/draftproof/draftproof/internal/query"
	"github.com/draftproof/draftproof/internal/record"
)

// step is a row of the record, told in words.
type step struct {
	query.Row
	// Title is ours. Subject is the path, command or branch concerned, and Note a few facts.
	Tone, Title, Subject, Note string
	// The content is one of these. Open shows it without a click.
	Passages     []passage
	Diff, Output string
	Open         bool
}

// passage is a part of the model's reply: "reasoning", "text", or its calls.
type passage struct{ Kind, Text string }

// Cut says that the content goes on past what the timeline loads.
func (s step) Cut() bool { return s.ContentSize > len(s.Content) }

// narrator turns a run's rows into steps. It needs them in order, since a command's line is in its intent.
type narrator struct {
	everyRow bool
	command  string
	// Now is what the run was last seen to be doing.
	Now string
}

// tell returns false for a row that is hidden unless every row is asked for.
func (n *narrator) tell(row query.Row) (step, bool) {
	name, intent := record.Name(row.Action), record.Outcome(row.Outcome) == record.Intent
	s := describeRow(row)
	switch {
	case name == record.CommandRun && intent:
		n.command = string(row.Content)
		n.Now = fmt.Sprintf("Running %.120s", n.command)
	case name == record.CommandRun:
		s.Subject, n.command, n.Now = n.command, "", ""
	case name == record.ModelRequest:
		n.Now = "Waiting for the model"
	case name != record.AuditRead:
		n.Now = ""
	}
	quiet := intent || name == record.AuditRead || strings.HasPrefix(row.Action, "token.") && record.Outcome(row.Outcome) == record.Done
	return s, n.everyRow || !quiet
}

// doneTitles are for actions that went well. Any other row goes by its action and outcome.
var doneTitles = map[record.Name]string{
	record.PermissionCheck: "Confirmed write access", record.RunRequested: "Requested", record.RunAdmitted: "Admitted",
	record.RunResumed: "Resumed", record.RunApproved: "Approved", record.RunStop: "Asked to stop",
	record.FileRead: "Read", record.FileEdit: "Edited", record.FileSuggest: "Suggested a change to", record.DependencyAdd: "Added a dependency",
	record.ModelReply: "The model", record.ProofVerdict: "Verdict:",
	record.CommitCreate: "Created a commit", record.BranchCreate: "Pushed", record.BranchMove: "Moved", record.BranchDelete: "Deleted",
	record.PullCreate: "Opened a draft pull request from", record.PullEdit: "Updated the pull request", record.PullClosed: "The pull request was closed",
	record.CheckCreate: "Posted the check run", record.CommentCreate: "Commented", record.CommentEdit: "Updated its comment",
	record.ReviewRequest: "Asked for a review", record.ThreadReply: "Replied to a review", record.Reaction: "Reacted to a comment",
	record.CommentDelete: "Deleted a doubled comment", record.RunResolve: "Resolved",
	record.CIRelease: "Released CI", record.ReceiptIssue: "Signed a receipt", record.AlertSend: "Raised an alert",
}

var commandPurposes = map[string]string{
	"model": "for the model", "base": "on the base", "candidate": "on the change", "build": "compiling the tests",
	"red tree": "new tests on the old code", "old tests": "old tests on the new code",
	"red tree with the new dependencies": "new tests on the old code, with the new dependencies",
	"old tests with their old helpers":   "old tests and helpers on the new code",
}

func describeRow(row query.Row) step {
	name, outcome := record.Name(row.Action), record.Outcome(row.Outcome)
	fact := func(key string) string { return gjson.GetBytes(row.Detail, key).String() }
	s := step{Row: row, Tone: toneOf(outcome), Title: doneTitles[name], Subject: cmp.Or(row.Path, fact("branch")), Output: string(row.Content)}
	if outcome != record.Done || s.Title == "" {
		s.Title, s.Note = row.Action+" "+row.Outcome, factsOf(row)
	}
	switch {
	case outcome == record.Intent:
	case name == record.CommandRun:
		s.Title, s.Note = "Ran", cmp.Or(commandPurposes[fact("for")], fact("for"))+" · "+spellDuration(time.Duration(gjson.GetBytes(row.Detail, "ms").Int())*time.Millisecond)
		if outcome != record.Done {
			s.Note += " · " + cmp.Or(fact("exceeded"), "exit status "+fact("exit"))
		}
	case name == record.GuardHalt:
		s.Tone, s.Title, s.Note = "bad", "The guard stopped the model at", "because "+fact("reason")
	case name == record.RunEnded:
		s.Tone, s.Title, s.Note = toneOf(fact("state")), "Ended as "+fact("state"), ""
	case outcome != record.Done:
		s.Open = true
	case name == record.ModelReply:
		s.Tone, s.Passages, s.Output = "violet", passagesOf(s.Output), ""
	case name == record.FileEdit, name == record.FileSuggest, name == record.DependencyAdd:
		s.Tone, s.Diff, s.Output, s.Open = "info", s.Output, "", true
	case name == record.ProofVerdict:
		s.Tone, s.Title, s.Note = toneOf(fact("verdict")), s.Title+" "+fact("verdict"), fmt.Sprintf("tree %.7s", fact("tree"))
	case name == record.FileRead && fact("operation") != "read":
		s.Note = fact("operation")
	case name == record.RunRequested, name == record.RunApproved, name == record.RunStop, name == record.CIRelease:
		s.Note = "by " + row.Actor
	case name == record.PermissionCheck:
		s.Note = row.Actor
	}
	return s
}

// factsOf spells a row's detail as words.
func factsOf(row query.Row) string {
	var words []string
	gjson.ParseBytes(row.Detail).ForEach(func(key, value gjson.Result) bool {
		words = append(words, key.String()+"="+strings.ReplaceAll(value.String(), `"`, ""))
		return true
	})
	return strings.Join(words, " ")
}

var passageHeading = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\[(reasoning|text|call)(?: [^\n\]]*)?\]\n`) })

// passagesOf splits a reply as the record has it. All of it is the model's, and all of it is kept.
func passagesOf(reply string) []passage {
	var passages []passage
	kind, from := "text", 0
	add := func(to int) {
		switch last := len(passages) - 1; {
		case to == from:
		case last >= 0 && passages[last].Kind == kind:
			passages[last].Text += reply[from:to]
		default:
			passages = append(passages, passage{kind, reply[from:to]})
		}
	}
	for _, heading := range passageHeading().FindAllStringSubmatchIndex(reply, -1) {
		add(heading[0])
		kind, from = reply[heading[2]:heading[3]], heading[1]
	}
	add(len(reply))
	return passages
}
