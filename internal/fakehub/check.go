package fakehub

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

const (
	maxCheckOutputBytes = 65535
	maxAnnotations      = 50
)

// Check is a check run.
type Check struct {
	SHA, Name, Status, Conclusion, Title, Summary, Text, ExternalID string
	Annotations                                                     []Annotation
}

// Annotation is a check run's note on some lines.
type Annotation struct {
	Path, Message string
	StartLine     int    `json:"start_line"`
	EndLine       int    `json:"end_line"`
	Level         string `json:"annotation_level"`
}

func (a Annotation) isInvalid() bool {
	return a.Path == "" || a.Message == "" || a.StartLine < 1 || a.EndLine < a.StartLine || !slices.Contains([]string{"notice", "warning", "failure"}, a.Level)
}

type check struct {
	Check
	id        int64
	startedAt time.Time
}

// Checks lists the check runs, oldest first.
func (r *Repo) Checks() []Check {
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	var checks []Check
	for _, c := range r.checks {
		checks = append(checks, c.Check)
	}
	return checks
}

func createCheck(c *call) reply {
	var in struct {
		Name, Status, Conclusion string
		HeadSHA                  string `json:"head_sha"`
		ExternalID               string `json:"external_id"`
		Output                   struct {
			Title, Summary, Text string
			Annotations          []Annotation
		}
	}
	if !c.decode(&in) {
		return badJSON()
	}
	if in.Conclusion != "" {
		in.Status = "completed"
	}
	conclusions := []string{"action_required", "cancelled", "failure", "neutral", "skipped", "success", "timed_out"}
	switch _, exists := c.repo.git.commit(in.HeadSHA); {
	case !exists:
		return unprocessable("No commit found for SHA: " + in.HeadSHA)
	case in.Name == "":
		return invalidField("CheckRun", "name", "missing_field")
	case in.Status == "completed" && !slices.Contains(conclusions, in.Conclusion):
		return invalidField("CheckRun", "conclusion", "invalid")
	case len(in.Output.Annotations) > maxAnnotations || slices.ContainsFunc(in.Output.Annotations, Annotation.isInvalid):
		return invalidField("CheckRun", "annotations", "invalid")
	case max(len(in.Output.Summary), len(in.Output.Text)) > maxCheckOutputBytes:
		return tooLong("CheckRun", "output", maxCheckOutputBytes)
	}
	made := check{id: c.hub.nextID(), startedAt: c.hub.clock, Check: Check{
		SHA: in.HeadSHA, Name: in.Name, Status: cmp.Or(in.Status, "queued"), Conclusion: in.Conclusion,
		Title: in.Output.Title, Summary: in.Output.Summary, Text: in.Output.Text, ExternalID: in.ExternalID, Annotations: in.Output.Annotations,
	}}
	c.repo.checks = append(c.repo.checks, made)
	return created(c.repo.checkJSON(made))
}

// listChecks gives the newest first, and without filter=all only the newest of each name.
func listChecks(c *call) reply {
	ref := c.args[0]
	sha := cmp.Or(c.repo.git.branches()[strings.TrimPrefix(ref, "heads/")], ref)
	if _, exists := c.repo.git.commit(sha); !exists {
		return unprocessable("No commit found for SHA: " + ref)
	}
	asked := func(parameter, value string) bool { return cmp.Or(c.query(parameter), value) == value }
	var checks []check
	seen := map[string]bool{}
	for _, run := range slices.Backward(c.repo.checks) {
		if run.SHA == sha && asked("check_name", run.Name) && asked("status", run.Status) && (c.query("filter") == "all" || !seen[run.Name]) {
			checks = append(checks, run)
			seen[run.Name] = true
		}
	}
	answer := paged(c, checks, c.repo.checkJSON)
	answer.body = object{"total_count": len(checks), "check_runs": answer.body}
	return answer
}

func (r *Repo) checkJSON(c check) object {
	address := r.apiURL("/check-runs/", c.id)
	var completedAt any
	if c.Status == "completed" {
		completedAt = c.startedAt
	}
	return object{
		"id": c.id, "node_id": nodeID("CR", c.id), "head_sha": c.SHA, "name": c.Name, "external_id": c.ExternalID,
		"status": c.Status, "conclusion": orNull(c.Conclusion), "started_at": c.startedAt, "completed_at": completedAt,
		"url": address, "html_url": r.webURL("/runs/", c.id), "details_url": nil,
		"app": r.hub.appJSON(), "check_suite": object{"id": r.hub.idOf("suite", c.SHA)}, "pull_requests": []object{},
		"output": object{
			"title": orNull(c.Title), "summary": orNull(c.Summary), "text": orNull(c.Text),
			"annotations_count": len(c.Annotations), "annotations_url": address + "/annotations",
		},
	}
}
