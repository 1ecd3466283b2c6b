package doctor

import (
	"context"
	"encoding/json"
	"os"
	"regexp"
	"runtime"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/release"
)

// Count is how many recent runs, jobs or audit rows are of one kind and in one state.
type Count struct {
	Of    string `json:"of"`
	Kind  string `json:"kind"`
	State string `json:"state"`
	Count int    `json:"count"`
}

// These columns hold Draftproof's own words only.
const recentActivity = `
	SELECT 'runs', kind, state, count(*) FROM (SELECT kind, state FROM runs ORDER BY id DESC LIMIT 1000) r GROUP BY 2, 3
	UNION ALL SELECT 'jobs', kind, state::text, count(*) FROM (SELECT kind, state FROM river_job ORDER BY id DESC LIMIT 10000) j GROUP BY 2, 3
	UNION ALL SELECT 'audit', action, outcome, count(*) FROM (SELECT action, outcome FROM audit_log ORDER BY id DESC LIMIT 10000) a GROUP BY 2, 3
	ORDER BY 1, 2, 3`

var ownWord = regexp.MustCompile(`^[a-z_.-]{1,30}$`)

// countActivity gives nothing on a failure, which the database's own checks report.
func countActivity(ctx context.Context, db *pgxpool.Pool) []Count {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	rows, _ := db.Query(ctx, recentActivity)
	counts, _ := pgx.CollectRows(rows, pgx.RowToStructByPos[Count])
	return slices.DeleteFunc(counts, func(c Count) bool { return !ownWord.MatchString(c.Kind) || !ownWord.MatchString(c.State) })
}

// Bundle is the report as a JSON file to send to a stranger. It is not a cleaned copy: it is built from
// our own words and numbers alone. Of settings, which lists variables, it tells only which are set.
func (r Report) Bundle(settings []string) ([]byte, error) {
	type finding struct {
		Check   phrase `json:"check"`
		Status  phrase `json:"status"`
		Summary phrase `json:"summary"`
	}
	found := make([]finding, len(r.Findings))
	for i, f := range r.Findings {
		found[i] = finding{f.Check, f.Status, f.Summary}
	}
	kernel, _ := os.ReadFile("/proc/sys/kernel/osrelease")
	return json.MarshalIndent(map[string]any{
		"made_at": time.Now().UTC().Truncate(time.Second), "version": release.Version(), "go": runtime.Version(),
		"machine": map[string]any{
			"kernel": versionIn(string(kernel)), "architecture": runtime.GOARCH, "cores": runtime.NumCPU(), "root": os.Geteuid() == 0,
		},
		"variables_set": slices.DeleteFunc(slices.Clone(settings), func(name string) bool { return os.Getenv(name) == "" }),
		"findings":      found, "recent_activity": r.activity,
	}, "", "  ")
}
