package query

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/draftproof/draftproof/internal/record"
)

const maxFilterBytes = 4096

// Filter selects rows or runs. Zero fields select everything.
type Filter struct {
	// Repository is OWNER/NAME. It selects a renamed repository by any name that it has had.
	Repository  string
	Issue, Pull int
	RunID       int64
	Actor       string
	// Action is a whole name such as "token.mint", or its first part, "token".
	Action  string
	Outcome string
	// Path is a file, or a folder and all below it. A move matches by its old path too.
	Path string
	// Commit is a full or short id. It selects the run that made the commit.
	Commit string
	// Since is included and Until is not.
	Since, Until time.Time
	// Blocked selects what a guard, a permission or the policy refused, and Sent all that the model's provider got.
	Blocked, Sent bool
}

var (
	outcomes = []record.Outcome{record.Intent, record.Done, record.Failed, record.Refused}
	commitID = regexp.MustCompile(`^[0-9a-f]{4,64}$`)
)

// ParseFilter reads the fields of a URL or a form: repo, issue, pull, run, actor, action, outcome,
// path, commit, since, until, blocked and sent. Its errors are of type [*InputError].
func ParseFilter(get func(name string) string, now time.Time) (Filter, error) {
	var mistake error
	text := func(name string) string { return strings.TrimSpace(get(name)) }
	number := func(name string, most int64) int64 {
		n, err := strconv.ParseInt(strings.TrimPrefix(text(name), "#"), 10, 64)
		if text(name) != "" && (err != nil || n < 1 || n > most) {
			mistake = cmp.Or(mistake, badInput(name, "%.60q is not a number such as 12", text(name)))
		}
		return n
	}
	flag := func(name string) bool {
		value := strings.ToLower(text(name))
		on := slices.Contains([]string{"true", "1", "on", "yes"}, value)
		if !on && !slices.Contains([]string{"", "false", "0", "off", "no"}, value) {
			mistake = cmp.Or(mistake, badInput(name, "%.60q is neither true nor false", value))
		}
		return on
	}
	moment := func(name string, parse func(string, time.Time) (time.Time, error)) time.Time {
		at, err := parse(text(name), now)
		if text(name) != "" && err != nil {
			mistake = cmp.Or(mistake, badInput(name, "%s", err))
		}
		return at
	}
	f := Filter{
		Repository: text("repo"), Issue: int(number("issue", math.MaxInt32)), Pull: int(number("pull", math.MaxInt32)), RunID: number("run", math.MaxInt64),
		Actor: text("actor"), Action: text("action"), Outcome: text("outcome"), Path: text("path"), Commit: text("commit"),
		Since: moment("since", ParseTime), Until: moment("until", ParseUntil), Blocked: flag("blocked"), Sent: flag("sent"),
	}
	if mistake != nil {
		return Filter{}, mistake
	}
	return f.checked()
}

// checked is the filter as the record spells things.
func (f Filter) checked() (Filter, error) {
	for name, value := range f.fields() {
		if len(value) > maxFilterBytes || !utf8.ValidString(value) || strings.Contains(value, "\x00") {
			return f, badInput(name, "it must be text of at most %d bytes", maxFilterBytes)
		}
	}
	f.Actor = strings.TrimPrefix(f.Actor, "@")
	f.Action, f.Outcome, f.Commit = strings.ToLower(f.Action), strings.ToLower(f.Outcome), strings.ToLower(f.Commit)
	if f.Path != "" {
		f.Path = path.Clean(f.Path)
	}
	switch {
	case f.Issue < 0 || f.Issue > math.MaxInt32:
		return f, badInput("issue", "%d is not an issue's number", f.Issue)
	case f.Pull < 0 || f.Pull > math.MaxInt32:
		return f, badInput("pull", "%d is not a pull request's number", f.Pull)
	case f.Outcome != "" && !slices.Contains(outcomes, record.Outcome(f.Outcome)):
		return f, badInput("outcome", "%.60q is not one of intent, done, failed and refused", f.Outcome)
	case f.Commit != "" && !commitID.MatchString(f.Commit):
		return f, badInput("commit", "%.70q is not a commit's id: give at least its first 4 hexadecimal digits", f.Commit)
	case !f.Until.IsZero() && f.Until.Before(f.Since):
		return f, badInput("until", "it is earlier than since: swap them")
	}
	return f, nil
}

// fields are those in use, under the names that ParseFilter reads.
func (f Filter) fields() map[string]string {
	fields := map[string]string{"repo": f.Repository, "actor": f.Actor, "action": f.Action, "outcome": f.Outcome, "path": f.Path, "commit": f.Commit}
	for name, value := range map[string]any{"issue": int64(f.Issue), "pull": int64(f.Pull), "run": f.RunID, "blocked": f.Blocked, "sent": f.Sent} {
		if value != int64(0) && value != false {
			fields[name] = fmt.Sprint(value)
		}
	}
	for name, at := range map[string]time.Time{"since": f.Since, "until": f.Until} {
		if !at.IsZero() {
			fields[name] = at.Format(time.RFC3339Nano)
		}
	}
	maps.DeleteFunc(fields, func(_, value string) bool { return value == "" })
	return fields
}

// String is the filter as a URL's query.
func (f Filter) String() string {
	values := url.Values{}
	for name, value := range f.fields() {
		values.Set(name, value)
	}
	return values.Encode()
}

// only checks the filter, and refuses a field that the listing would otherwise ignore.
func (f Filter) only(listing string, names ...string) (Filter, error) {
	for _, name := range slices.Sorted(maps.Keys(f.fields())) {
		if !slices.Contains(names, name) {
			return f, badInput(name, "it does not select %s, which take %s", listing, strings.Join(names, ", "))
		}
	}
	return f.checked()
}
