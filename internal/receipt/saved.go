package receipt

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/internal/report"
	"github.com/draftproof/draftproof/internal/savedfile"
)

// maxSavedBytes is several times the longest issue or pull request that GitHub takes.
const maxSavedBytes = 2 << 20

// saved is a file, and its fields if it is JSON as GitHub's API gives an issue or a pull request.
type saved struct {
	text        string
	Title, Body string
	Payload     string
}

func readSaved(file io.Reader) (saved, error) {
	content, err := savedfile.Read(file, maxSavedBytes, fmt.Errorf("it is over %d MiB, which no issue, pull request or receipt is: name another file", maxSavedBytes>>20))
	if err != nil {
		return saved{}, err
	}
	var s saved
	if json.Unmarshal(content, &s) != nil {
		s = saved{}
	}
	s.text = string(content)
	return s, nil
}

// Find returns the envelope in a file: a receipt by itself, or a pull request's body as Markdown or in JSON.
func Find(file io.Reader) ([]byte, error) {
	s, err := readSaved(file)
	switch {
	case err != nil:
		return nil, err
	case s.Body != "":
		s.text = s.Body
	case s.Payload != "":
		return []byte(s.text), nil
	}
	switch found := report.Receipts(s.text); len(found) {
	case 0:
		return nil, errors.New("it holds no receipt: give a whole receipt, or the pull request's Markdown as `gh pr view NUMBER --json body` prints it")
	case 1:
		return []byte(found[0]), nil
	}
	return nil, errors.New("it holds more than one receipt, so somebody has edited the pull request: see its edit history")
}

// CheckIssue compares the receipt with a saved issue: JSON with a title and a body, or text whose first line is the title.
func (r Receipt) CheckIssue(file io.Reader) error {
	s, err := readSaved(file)
	if err != nil {
		return err
	}
	if s.Title == "" {
		s.Title, s.Body, _ = strings.Cut(strings.TrimSpace(s.text), "\n")
	}
	// The model is given neither secrets nor what GitHub hides from a reader. Older receipts are of text that kept other vendors' tokens.
	asRead := func(redactor *redact.Redactor) string {
		return IssueDigest(inert.Visible(redactor.String(s.Title)), inert.Visible(redactor.String(s.Body)))
	}
	switch r.IssueSHA256 {
	case "":
		return errors.New("the receipt names no issue text, which was erased before it was issued")
	case asRead(redact.New()), asRead(redact.New().FirstRules()):
		return nil
	}
	return fmt.Errorf("this is not the text of issue %d that was worked from: see the issue's edit history, and save it with `gh issue view %[1]d --json title,body`", r.Issue)
}
