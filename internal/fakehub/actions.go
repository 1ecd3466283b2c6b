package fakehub

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

const (
	workflowName    = "CI"
	workflowPath    = workflowsDir + "ci.yml"
	logLinkLifetime = time.Minute
)

// Job is a finished job of a workflow run.
type Job struct {
	Name, Conclusion string
	// Log is served as it is, though GitHub's has a timestamp on each line.
	Log string
}

type job struct {
	Job
	id, run     int64
	sha, branch string
	finishedAt  time.Time
}

type logLink struct {
	log       string
	expiresAt time.Time
}

// FinishCI completes a workflow run on a commit, for the branch that it was first pushed to.
func (r *Repo) FinishCI(sha, conclusion string, jobs ...Job) error {
	return r.act(func() error {
		head, exists := r.git.commit(sha)
		if !exists {
			return fmt.Errorf("%s has no commit %q", r.fullName(), sha)
		}
		run, branch := r.hub.nextID(), cmp.Or(r.firstBranch[sha], r.defaultBranch)
		r.workflowRuns = append(r.workflowRuns, run)
		for _, j := range jobs {
			r.jobs = append(r.jobs, job{j, r.hub.nextID(), run, sha, branch, r.hub.clock})
		}
		workflow := r.hub.idOf("workflow", r.nodeID())
		finished := merge(r.workflowRunJSON(run, head, branch), object{"conclusion": conclusion, "workflow_id": workflow})
		r.finishedRuns = append(r.finishedRuns, finished)
		r.emit("workflow_run", head.author.Name, object{
			"action":       "completed",
			"workflow_run": finished,
			"workflow": merge(addresses(r.apiURL("/actions/workflows/", workflow), "badge html"), each(r.createdAt, "created_at updated_at"),
				object{"id": workflow, "node_id": nodeID("W", workflow), "name": workflowName, "path": workflowPath, "state": "active"}),
		})
		return nil
	})
}

func (r *Repo) workflowRunJSON(id int64, head commit, branch string) object {
	side := func(branch string) object {
		return object{"ref": branch, "sha": r.git.branches()[branch], "repo": object{"id": r.ID, "url": r.apiURL(), "name": r.name}}
	}
	pulls := slices.DeleteFunc(r.pulls(), func(p *pull) bool { return !p.open() || p.head != branch })
	event, suite := "push", r.hub.nextID()
	if len(pulls) > 0 {
		event = "pull_request"
	}
	return merge(
		addresses(r.apiURL("/actions/runs/", id), "artifacts cancel check_suite jobs logs rerun workflow"),
		each(r.hub.clock, "created_at run_started_at updated_at"),
		each(r.hub.userJSON(head.author.Name), "actor triggering_actor"),
		each(r.json(), "repository head_repository"),
		object{
			"id": id, "node_id": nodeID("WFR", id), "name": workflowName, "path": workflowPath, "event": event, "status": "completed",
			"head_branch": branch, "head_sha": head.sha, "head_commit": r.pushedCommitJSON(head), "html_url": r.webURL("/actions/runs/", id),
			"check_suite_id": suite, "check_suite_node_id": nodeID("CS", suite),
			"run_number": len(r.workflowRuns), "run_attempt": 1, "previous_attempt_url": nil,
			"pull_requests": rendered(pulls, func(p *pull) object {
				return object{"id": p.id, "number": p.Number, "url": r.apiURL("/pulls/", p.Number), "head": side(p.head), "base": side(p.base)}
			}),
		},
	)
}

func listJobs(c *call) reply {
	run := number(c.args[0])
	if !slices.Contains(c.repo.workflowRuns, run) {
		return notFound()
	}
	jobs := slices.DeleteFunc(slices.Clone(c.repo.jobs), func(j job) bool { return j.run != run })
	answer := paged(c, jobs, c.repo.jobJSON)
	answer.body = object{"total_count": len(jobs), "jobs": answer.body}
	return answer
}

func (r *Repo) jobJSON(j job) object {
	return merge(
		each(j.finishedAt, "created_at started_at completed_at"),
		each(nil, "runner_id runner_name runner_group_id runner_group_name"),
		object{
			"id": j.id, "node_id": nodeID("CR", j.id), "name": j.Name, "status": "completed", "conclusion": j.Conclusion,
			"run_id": j.run, "run_attempt": 1, "workflow_name": workflowName, "head_sha": j.sha, "head_branch": j.branch,
			"url": r.apiURL("/actions/jobs/", j.id), "html_url": r.webURL("/actions/runs/", j.run, "/job/", j.id),
			"run_url": r.apiURL("/actions/runs/", j.run), "check_run_url": r.apiURL("/check-runs/", j.id),
			"labels": []string{"ubuntu-latest"}, "steps": []object{},
		},
	)
}

func redirectToLog(c *call) reply {
	index := slices.IndexFunc(c.repo.jobs, func(j job) bool { return j.id == number(c.args[0]) })
	if index < 0 {
		return notFound()
	}
	path := "/" + rand.Text()
	c.hub.logLinks[path] = logLink{c.repo.jobs[index].Log, time.Now().Add(logLinkLifetime)}
	return reply{status: http.StatusFound}.with("Location", c.hub.logURL+path)
}

// serveLog stands for the storage that holds the logs. It is not GitHub, so no token may reach it.
func (h *Hub) serveLog(w http.ResponseWriter, r *http.Request) {
	var link logLink
	h.locked(func() { link = h.logLinks[r.URL.Path] })
	switch {
	case r.Header.Get("Authorization") != "":
		http.Error(w, "A signed address takes no Authorization header.", http.StatusBadRequest)
	case time.Now().After(link.expiresAt):
		http.Error(w, "The address is unknown or has expired.", http.StatusForbidden)
	default:
		w.Header().Set("Content-Type", "text/plain")
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(link.log))
	}
}
