package web

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/draftproof/draftproof/internal/query"
)

// parameter is a field of a query string, or an argument of a tool. Its kind is a JSON Schema type.
type parameter struct{ kind, about string }

var parameters = map[string]parameter{
	"id":            {"integer", "The id, as a listing gives it."},
	"repo":          {"string", "A repository, as OWNER/NAME."},
	"issue":         {"integer", "An issue's number."},
	"pull":          {"integer", "A pull request's number."},
	"run":           {"integer", "A run's id."},
	"actor":         {"string", "A person's GitHub login."},
	"action":        {"string", "An action such as token.mint, or its first part, such as token."},
	"outcome":       {"string", "intent, done, failed or refused."},
	"path":          {"string", "A file of the repository, or a folder and all below it."},
	"commit":        {"string", "A commit's full or short id."},
	"since":         {"string", "The earliest time: 7d, yesterday, last week, 2027-01, 2 Jan 2027 or RFC 3339. UTC unless it names an offset."},
	"until":         {"string", "The end of the period, written like since."},
	"blocked":       {"boolean", "Only what a guard, a permission or the policy refused."},
	"sent":          {"boolean", "Only what was sent to the model's provider."},
	"state":         {"string", "A run's state, such as published, halted or errored."},
	"cursor":        {"string", "The previous page's next."},
	"limit":         {"integer", fmt.Sprintf("The most items on a page: %d by default, up to %d.", query.DefaultLimit, query.MaxLimit)},
	"content_bytes": {"integer", "How much of each row's content to include; none by default. Reading content is itself recorded."},
	"format":        {"string", "jsonl (the default) or csv."},
}

// arguments are a request's parameters by name.
type arguments map[string]string

func badArgument(name, format string, args ...any) error {
	return &query.InputError{Field: name, Problem: fmt.Sprintf(format, args...)}
}

// only refuses any other name: a misspelt filter would silently select everything.
func (a arguments) only(names []string) error {
	for _, name := range slices.Sorted(maps.Keys(a)) {
		if !slices.Contains(names, name) {
			return badArgument(fmt.Sprintf("%.60q", name), "it is not one of %s", strings.Join(names, ", "))
		}
	}
	return nil
}

func (a arguments) filter() (query.Filter, error) {
	return query.ParseFilter(func(name string) string { return a[name] }, time.Now().UTC())
}

// number is 0 if it is not given.
func (a arguments) number(name string, most int64) (int64, error) {
	text := strings.TrimSpace(a[name])
	n, err := strconv.ParseInt(text, 10, 64)
	if text != "" && (err != nil || n < 0 || n > most) {
		return 0, badArgument(name, "%.60q is not a whole number from 0 to %d", text, most)
	}
	return n, nil
}
