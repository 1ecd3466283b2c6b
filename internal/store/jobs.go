package store

import (
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/draftproof/draftproof/internal/record"
)

// RunQueue holds the long jobs, so that they never delay a delivery, a comment or an alert.
const RunQueue = "runs"

// DeliveryJob acts on a stored delivery.
type DeliveryJob struct {
	GUID string `json:"guid"`
}

// Kind implements [river.JobArgs].
func (DeliveryJob) Kind() string { return "delivery" }

// RunJob is a turn at work. It goes to whichever waiting run is due one.
type RunJob struct{}

// Kind implements [river.JobArgs].
func (RunJob) Kind() string { return "run" }

// InsertOpts allows one attempt: it is the lease, not River, that brings a run back.
func (RunJob) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: RunQueue, MaxAttempts: 1} }

// StatusJob makes a run's comment say how the run stands now.
type StatusJob struct {
	RunID int64 `json:"run_id"`
	Step  Step  `json:"step,omitzero"`
	// Look reads the comment from GitHub, and does not trust what was stored of it.
	Look bool `json:"look,omitempty"`
}

// Step is the command that a long set-up or proof has come to, After so much time.
type Step struct {
	For   string        `json:"for"`
	Dir   string        `json:"dir"`
	After time.Duration `json:"after"`
}

// Kind implements [river.JobArgs].
func (StatusJob) Kind() string { return "status" }

// AlertJob tells the administrators why a run ended as it did or, with no run, Text.
type AlertJob struct {
	RunID      int64      `json:"run_id"`
	Repository Repository `json:"repository,omitzero"`
	Text       string     `json:"text,omitempty"`
}

// Kind implements [river.JobArgs].
func (AlertJob) Kind() string { return "alert" }

// InsertOpts drops an alert that says the same as another, for the day that River keeps that one.
func (AlertJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{UniqueOpts: river.UniqueOpts{ByArgs: true}}
}

// ReconcileJob is a second look at a text whose write had no clear reply.
type ReconcileJob struct {
	InstallationID int64       `json:"installation_id"`
	Repository     Repository  `json:"repository"`
	Issue          int         `json:"issue"`
	Pull           int         `json:"pull,omitempty"`
	RunID          int64       `json:"run_id,omitempty"`
	Action         record.Name `json:"action"`
	Marker         string      `json:"marker,omitempty"`
}

// Kind implements [river.JobArgs].
func (ReconcileJob) Kind() string { return "reconcile" }

// PullTextJob makes a pull request's text say how its branch stands now.
type PullTextJob struct {
	RepositoryID int64  `json:"repository_id"`
	Branch       string `json:"branch"`
}

// Kind implements [river.JobArgs].
func (PullTextJob) Kind() string { return "pull_text" }

// TidyJob deletes a branch if nobody needs it any more.
type TidyJob struct {
	RepositoryID int64  `json:"repository_id"`
	Branch       string `json:"branch"`
}

// Kind implements [river.JobArgs].
func (TidyJob) Kind() string { return "tidy" }

// LabelQueue has one worker, so that labelling or warming many repositories delays no other job.
const LabelQueue = "labels"

// LabelJob creates the label in a repository that the App was installed on.
type LabelJob struct {
	InstallationID int64 `json:"installation_id"`
	RepositoryID   int64 `json:"repository_id"`
	// Repository is OWNER/NAME. It is needed, since an account that is not served gets no token to look it up with.
	Repository string `json:"repository"`
}

// Kind implements [river.JobArgs].
func (LabelJob) Kind() string { return "label" }

// InsertOpts implements [river.JobArgsWithInsertOpts].
func (LabelJob) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: LabelQueue} }

// WarmJob brings a worker's checkout of a repository up to date.
type WarmJob struct {
	InstallationID int64      `json:"installation_id"`
	Repository     Repository `json:"repository"`
}

// Kind implements [river.JobArgs].
func (WarmJob) Kind() string { return "warm" }

// InsertOpts allows one attempt, as a run fetches whatever is missing. Pushes that come meanwhile add no other.
func (WarmJob) InsertOpts() river.InsertOpts {
	unfinished := []rivertype.JobState{rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRunning, rivertype.JobStateScheduled}
	return river.InsertOpts{Queue: LabelQueue, MaxAttempts: 1, Priority: 2, UniqueOpts: river.UniqueOpts{ByArgs: true, ByState: unfinished}}
}
