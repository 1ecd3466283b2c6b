package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/query"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/internal/store"
)

// listFlags are what `runs` and `audit` have in common.
type listFlags struct {
	Repo    string       `placeholder:"OWNER/NAME" help:"Only this repository."`
	Issue   string       `placeholder:"NUMBER" help:"Only this issue."`
	Pull    string       `placeholder:"NUMBER" help:"Only this pull request."`
	Commit  string       `placeholder:"ID" help:"Only the run that made this commit."`
	Actor   string       `placeholder:"LOGIN" help:"Only what this person caused."`
	Blocked bool         `help:"Only what a guard, a permission or the policy refused."`
	Since   string       `placeholder:"WHEN" help:"Only from then on: 90m, 7d, yesterday, last week, 2 Jan, 2027-01-31 or an RFC 3339 time."`
	Until   string       `placeholder:"WHEN" help:"Only until then. A day, week or month is included."`
	Format  formatFlags  `embed:""`
	Storage storageFlags `embed:""`
}

type formatFlags struct {
	JSON bool `name:"json" xor:"format" help:"Print one JSON object a line."`
	CSV  bool `name:"csv" xor:"format" help:"Print CSV."`
}

func (f formatFlags) forMachines() bool { return f.JSON || f.CSV }

// filter reads these flags, and more by their names.
func (f listFlags) filter(more map[string]string) (query.Filter, error) {
	flags := map[string]string{
		"repo": f.Repo, "issue": f.Issue, "pull": f.Pull, "commit": f.Commit, "actor": f.Actor,
		"blocked": strconv.FormatBool(f.Blocked), "since": f.Since, "until": f.Until,
	}
	maps.Copy(flags, more)
	return filterOfFlags(flags)
}

func filterOfFlags(flags map[string]string) (query.Filter, error) {
	filter, err := query.ParseFilter(func(name string) string { return flags[name] }, time.Now())
	if err != nil {
		return filter, fmt.Errorf("--%w", err)
	}
	return filter, nil
}

func (f listFlags) sayNothingMatches(term terminal) {
	if !f.Format.forMachines() {
		hint := ""
		if f.Repo != "" || f.Actor != "" {
			hint = " Filters take whole names, such as --repo OWNER/NAME or --actor LOGIN."
		}
		fmt.Fprintln(term.err, "Nothing matches."+hint)
	}
}

// operatorReader sees everything: whoever can run a command here can read the database too.
func operatorReader(db database) query.Reader {
	return query.Reader{DB: db.Pool, Audit: audit.Log{Redactor: redact.New()}, Viewer: query.Viewer{Login: store.Operator, Operator: true}, Via: "cli"}
}

// layout is how one kind of item is listed.
type layout[T any] struct {
	headings, columns []string
	// cells go under a table's headings, and fields in the columns of CSV.
	cells, fields func(T) []string
}

func (l layout[T]) print(out io.Writer, format formatFlags, items []T) error {
	switch {
	case format.JSON:
		for _, item := range items {
			if err := inert.WriteJSON(out, item); err != nil {
				return err
			}
		}
		return nil
	case format.CSV:
		csv := query.NewCSV(out, l.columns...)
		for _, item := range items {
			if err := csv.Write(l.fields(item)...); err != nil {
				return err
			}
		}
		return csv.Flush()
	case len(items) == 0:
		return nil
	}
	list := newTable(out, slices.Clone(l.headings)...)
	for _, item := range items {
		list.add(l.cells(item)...)
	}
	return list.Flush()
}

func asTexts(values ...any) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = fmt.Sprint(value)
	}
	return texts
}

func localTime(at time.Time) string { return at.Local().Format(time.DateTime) }

func utcTime(at time.Time) string { return at.UTC().Format(time.RFC3339) }

// exactDollars is an amount as a spreadsheet can add it.
func exactDollars(m policy.Money) string {
	return fmt.Sprintf("%.6f", float64(m)/float64(policy.Dollar))
}

// table lines up columns of untrusted text.
type table struct {
	*tabwriter.Writer
	rows int
}

const (
	maxCellRunes = 100
	// pageRows bounds what is held in memory to work out the columns' widths.
	pageRows = 1000
)

func newTable(out io.Writer, headings ...string) *table {
	t := &table{Writer: tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)}
	t.add(headings...)
	return t
}

func (t *table) add(cells ...string) {
	for i, cell := range cells {
		cells[i] = oneLine(cell)
	}
	fmt.Fprintln(t, strings.Join(cells, "\t"))
	if t.rows++; t.rows%pageRows == 0 {
		_ = t.Flush()
	}
}

func oneLine(text string) string {
	line := []rune(strings.Join(strings.Fields(inert.Terminal(text)), " "))
	if len(line) > maxCellRunes {
		return string(line[:maxCellRunes-1]) + "…"
	}
	return string(line)
}

func issueName(repository string, issue int) string {
	if issue == 0 {
		return repository
	}
	return fmt.Sprintf("%s#%d", repository, issue)
}
