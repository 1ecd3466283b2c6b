package store

import "github.com/riverqueue/river"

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
