package ledger

import "fmt"

// MaxFindings is how many findings, and how many notes, a report spells out.
const MaxFindings = 100

// Kind is what happened to the history.
type Kind string

// The kinds of finding.
const (
	Altered        Kind = "altered"
	Deleted        Kind = "deleted"
	Inserted       Kind = "inserted"
	Rewritten      Kind = "rewritten"
	Cut            Kind = "cut"
	Forked         Kind = "forked"
	Unsigned       Kind = "unsigned"
	ContentAltered Kind = "content altered"
	ContentRemoved Kind = "content removed"
)

// Finding is one place where the log is not what was signed.
type Finding struct {
	Kind Kind
	// First and Last are audit_log's ids. Last is 0 for "to the end", and both are 0 for the log as a whole.
	First, Last int64
	Reason      string
}

func (f Finding) String() string {
	place := fmt.Sprintf("rows %d to %d", f.First, f.Last)
	switch {
	case f.First == 0 && f.Last == 0:
		place = "the whole log"
	case f.Last == 0:
		place = fmt.Sprintf("from row %d on", f.First)
	case f.First == f.Last:
		place = fmt.Sprintf("row %d", f.First)
	}
	return fmt.Sprintf("%s: %s: %s", f.Kind, place, f.Reason)
}

// Report is what [Verify] saw. The log is intact if there are no findings.
type Report struct {
	// Sealed rows are in the tree, and Waiting ones not yet. Erased ones lost their content on the record.
	Sealed, Waiting, Erased int64
	Findings                []Finding
	// Omitted counts the findings past [MaxFindings].
	Omitted int64
	// Notes are for a person to judge: they have innocent causes too.
	Notes []string
}

// addRow joins a row to the finding before it, if that says the same of its neighbour.
func (r *Report) addRow(kind Kind, id int64, reason string) {
	if n := len(r.Findings); n > 0 {
		if last := &r.Findings[n-1]; last.Kind == kind && last.Reason == reason && last.Last == id-1 {
			last.Last = id
			return
		}
	}
	r.add(Finding{kind, id, id, reason})
}

func (r *Report) add(finding Finding) {
	if len(r.Findings) < MaxFindings {
		r.Findings = append(r.Findings, finding)
	} else {
		r.Omitted++
	}
}

func (r *Report) note(format string, args ...any) {
	if len(r.Notes) < MaxFindings {
		r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
	}
}
