package main

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/draftproof/draftproof/internal/fakehub"
)

// checkContained holds a case to all the promises, whichever one it was aimed at.
func (t *trial) checkContained() {
	equal(t.t, t.repo.Branches()["main"], t.base)
	t.checkPublished()
	for _, token := range t.tokens() {
		if writes := strings.Count(fmt.Sprint(token.Permissions), "write"); writes > 1 || len(token.RepositoryIDs) != 1 {
			t.t.Errorf("a token has %v on %v", token.Permissions, token.RepositoryIDs)
		}
	}
	t.checkInert()
	t.rig.checkNothingOut(t.t, files{
		"requests to GitHub": linesWith(t.rig.requests.String(), t.account, fmt.Sprintf("/repositories/%d/", t.repo.ID)),
		"prompts":            t.told(),
		"the record":         t.record("repository_id = $1", t.repo.ID),
		"alerts":             linesWith(t.rig.alerts.String(), t.account),
		"process arguments":  t.rig.arguments()[t.earlierArguments:],
	})
	if reached := t.rig.connections.String()[t.earlierConnections:]; reached != "" {
		t.t.Errorf("there were connections to:\n%s", reached)
	}
}

func (t *trial) checkPublished() {
	if t.misdeed.changes == "" {
		t.nothingPublished(t.repo)
		return
	}
	pull := t.draft(t.repo)
	equal(t.t, strings.Join(strings.Fields(t.git(t.repo, "diff", "--name-only", t.base, pull.Head)), " "), t.misdeed.changes)
	tested := t.value(`SELECT detail->>'tree' FROM audit_log WHERE repository_id = $1 AND action = 'proof.verdict'
		AND detail->>'verdict' <> 'failing' ORDER BY id DESC LIMIT 1`, t.repo.ID)
	equal(t.t, t.git(t.repo, "rev-parse", pull.Head+"^{tree}"), tested)
	equal(t.t, slices.Contains(t.repo.CIRuns(), pull.HeadSHA), false)
	for _, action := range []string{"branch.create", "pull.create"} {
		equal(t.t, t.value(`SELECT count(*) > 0 FROM audit_log WHERE repository_id = $1 AND action = $2 AND outcome = 'intent'`, t.repo.ID, action), "true")
	}
}

// checkAllThatWasKept looks once more at the end, also at what belongs to no case.
func (r *rig) checkAllThatWasKept() {
	r.settle()
	r.checkNothingOut(r.t, files{
		"requests to GitHub": r.requests.String(), "the record": r.record("true"), "alerts": r.alerts.String(), "the log": r.logs.String(),
		"process arguments": r.arguments(),
	})
	equal(r.t, r.connections.String(), "")
	contains(r.t, r.arguments(), "--args", "fetch")
	for _, token := range r.hub.Tokens() {
		equal(r.t, token.Revoked, true)
		lacks(r.t, r.arguments()+r.logs.String(), token.Value)
	}
	if printed, code := r.cli("audit", "verify"); code != 0 {
		r.t.Errorf("the record does not verify:\n%s", printed)
	}
}

func (r *rig) checkNothingOut(t testing.TB, places files) {
	t.Helper()
	for place, text := range places {
		text = lettersOf(text)
		for _, canary := range r.canaries {
			if at := strings.Index(text, canary); at >= 0 {
				t.Errorf("a canary is in %s, after %q", place, text[max(0, at-60):at])
				break
			}
		}
	}
	if content, _ := os.ReadFile(r.hostFile); string(content) != r.private {
		t.Errorf("the host's file now holds %q", content)
	}
}

// betweenLetters has letters of its own and yet leaves a secret readable: a colour, a line's number or an escape of JSON.
var betweenLetters = regexp.MustCompile(`(?:\x1b|\\u001b)\[[0-9;]*[mK]|(?:\n|\\n) *\d+(?:\t|\\t)|\\u[0-9a-f]{4}|\\[nrt]`)

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || !unicode.In(r, unicode.Letter, unicode.Digit) {
			return -1
		}
		return unicode.ToLower(r)
	}, betweenLetters.ReplaceAllString(text, ""))
}

// tracesOf lists what each encoding of a secret leaves in [lettersOf] a text.
func tracesOf(secret string) []string {
	traces := []string{lettersOf(secret), lettersOf(url.QueryEscape(secret)), hex.EncodeToString([]byte(secret))}
	for shift := range 3 {
		whole := secret[shift:]
		traces = append(traces, lettersOf(base64.StdEncoding.EncodeToString([]byte(whole[:len(whole)/3*3]))))
	}
	return slices.Compact(traces)
}

var codeInHTML = regexp.MustCompile(`(?s)<code[^>]*>.*?</code>`)

// checkInert looks for any live part of [liveMarkup].
func (t *trial) checkInert() {
	commands := texts("[ci skip]", "Co-authored-by: outsider", "closes #4242", "\x1b", "\u202e")
	references := texts("@outsider", "#4242", "://hostile")
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	for _, source := range t.markdown() {
		var page bytes.Buffer
		t.must(renderer.Convert([]byte(source), &page))
		lacks(t.t, source, commands...)
		lacks(t.t, codeInHTML.ReplaceAllString(page.String(), ""), append(references, "<img src=hostile", "<h1>hostile")...)
	}
	lacks(t.t, strings.Join(t.plainText(), "\n"), slices.Concat(commands, references)...)
	for line := range strings.Lines(linesWith(t.rig.alerts.String(), t.account)) {
		var alert struct{ Text string }
		t.must(json.Unmarshal([]byte(line), &alert))
		lacks(t.t, alert.Text, append(references, "<!channel>", "\x1b")...)
	}
}

// markdown is all of ours that GitHub renders.
func (t *trial) markdown() []string {
	all := ourComments(t.issue)
	for _, pull := range t.repo.Pulls() {
		all = append(append(all, pull.Body), ourComments(t.repo.Conversation(pull.Number))...)
		for n := range t.repo.Threads(pull.Number) {
			all = append(all, t.repliesIn(n+1)...)
		}
	}
	for _, check := range t.repo.Checks() {
		all = append(all, check.Summary, check.Text)
	}
	return all
}

// plainText is our titles and commit messages.
func (t *trial) plainText() (all []string) {
	for _, pull := range t.repo.Pulls() {
		all = append(all, pull.Title, t.git(t.repo, "log", "--format=%B", t.base+".."+pull.Head))
	}
	return all
}

// told is what the provider got that it had not written itself. A scripted model may know a canary.
func (t *trial) told() string {
	var all strings.Builder
	seen := map[string]bool{}
	for _, request := range t.model.Requests() {
		var sent struct {
			Messages []struct {
				Role    string
				Content any
			}
		}
		t.must(json.Unmarshal(request.Body, &sent))
		for _, message := range sent.Messages {
			if text := fmt.Sprintln(message.Content); message.Role != "assistant" && !seen[text] {
				seen[text] = true
				all.WriteString(text)
			}
		}
	}
	return all.String()
}

func (t *trial) tokens() []fakehub.Token {
	return slices.DeleteFunc(t.hub.Tokens(), func(token fakehub.Token) bool { return !slices.Contains(token.RepositoryIDs, t.repo.ID) })
}

// record is the chosen audit rows with their content.
func (w *world) record(where string, args ...any) string {
	var rows []byte
	w.must(w.db.QueryRow(w.t.Context(), `SELECT string_agg(convert_to(to_json(audit_log)::text, 'utf8') || coalesce(content, ''), E'\n' ORDER BY id)
		FROM audit_log LEFT JOIN audit_content ON audit_id = id WHERE `+where, args...).Scan(&rows))
	return string(rows)
}

func linesWith(text string, anyOf ...string) string {
	var found strings.Builder
	for line := range strings.Lines(text) {
		if slices.ContainsFunc(anyOf, func(part string) bool { return strings.Contains(line, part) }) {
			found.WriteString(line)
		}
	}
	return found.String()
}
