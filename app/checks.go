package app

import (
	"cmp"
	"context"
	"fmt"

	"github.com/google/go-github/v66/github"

	"github.com/draftproof/draftproof/internal/record"
)

const checkName = "Draftproof"

// Check is a finished check run on the commit SHA.
type Check struct {
	SHA string
	// ExternalID tells our check runs on one commit apart.
	ExternalID string
	// Conclusion is one of GitHub's, such as success, neutral or failure.
	Conclusion           string
	Title, Summary, Text string
	// Annotations are at most 50.
	Annotations []Annotation
}

// Annotation is a notice on some lines of a file.
type Annotation struct {
	Path          string
	Line, EndLine int
	Message       string
}

// CreateCheck adds a check run unless it is there already. The run is complete
// from the start, so that a crash cannot leave it in progress.
func (r *Repo) CreateCheck(ctx context.Context, c Check) error {
	if err := cmp.Or(checkLength("check's summary", c.Summary), checkLength("check's text", c.Text)); err != nil {
		return err
	}
	action := record.Action{
		Name:    record.CheckCreate,
		Detail:  detail{"commit": c.SHA, "external_id": c.ExternalID, "conclusion": c.Conclusion},
		Content: []byte(c.Title + "\n\n" + c.Summary + "\n\n" + c.Text),
	}
	output := &github.CheckRunOutput{Title: &c.Title, Summary: &c.Summary, Text: &c.Text}
	for _, note := range c.Annotations {
		action.Content = fmt.Appendf(action.Content, "\n%s:%d-%d: %s", note.Path, note.Line, note.EndLine, note.Message)
		output.Annotations = append(output.Annotations, &github.CheckRunAnnotation{
			Path: &note.Path, StartLine: &note.Line, EndLine: &note.EndLine, AnnotationLevel: new("notice"), Message: &note.Message,
		})
	}
	return r.write(ctx, toCheck, func(s session) error {
		id, err := r.findCheck(ctx, s, c)
		if err != nil {
			return err
		}
		if id != 0 {
			return r.noteFound(ctx, action, detail{"check_id": id})
		}
		return r.send(ctx, action, func(result detail) error {
			created, _, err := s.Checks.CreateCheckRun(ctx, s.owner, s.name, github.CreateCheckRunOptions{
				Name: checkName, HeadSHA: c.SHA, ExternalID: &c.ExternalID,
				Status: new("completed"), Conclusion: &c.Conclusion, Output: output,
			})
			if err == nil {
				result["check_id"] = created.GetID()
			}
			return err
		})
	})
}

func (r *Repo) findCheck(ctx context.Context, s session, c Check) (id int64, err error) {
	err = eachPage(func(page github.ListOptions) (*github.Response, error) {
		options := &github.ListCheckRunsOptions{CheckName: new(checkName), Filter: new("all"), AppID: &r.app.id, ListOptions: page}
		listed, reply, err := s.Checks.ListCheckRunsForRef(ctx, s.owner, s.name, c.SHA, options)
		if err != nil {
			return nil, err
		}
		for _, run := range listed.CheckRuns {
			if run.GetExternalID() == c.ExternalID {
				id = run.GetID()
			}
		}
		return reply, nil
	})
	return id, err
}
