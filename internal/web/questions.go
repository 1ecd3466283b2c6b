package web

import (
	"cmp"
	"context"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/query"
)

// maxPageContentBytes bounds limit times content_bytes, since a page is held in memory. An export is not.
const maxPageContentBytes = 8 << 20

// question is one read. It is a route of the API, an operation of its OpenAPI document, and an MCP tool.
type question struct {
	name, path, about string
	takes             []string
	gives             reflect.Type
	answer            func(context.Context, query.Reader, arguments) (any, error)
}

const rowFilters = "repo issue pull run actor action outcome path commit since until blocked sent"

func questions() []question {
	return []question{
		newQuestion("list_runs", "/runs", "repo issue pull run actor commit since until blocked state cursor limit", answerRuns,
			"List runs, newest first."),
		newQuestion("get_run", "/runs/{id}", "id", byID(query.Reader.Run),
			"One run with its summary, diff and proof."),
		newQuestion("search_audit", "/audit", rowFilters+" cursor limit content_bytes", answerRows,
			"Search the audit record, newest first: a run's steps, what was blocked, what touched a path, what was sent to the model's provider."),
		newQuestion("get_audit_row", "/audit/{id}", "id", byID(query.Reader.Row),
			"One row of the audit record with all of its content."),
		newQuestion("who_caused_commit", "/commits/{commit}", "commit", answerCause,
			"The run that made a commit, and the people who labelled, steered, retried, approved and released it."),
		newQuestion("list_costs", "/costs", "since until", answerCosts,
			"What each repository cost in a period of whole UTC days, in all and per merged pull request."),
		newQuestion("list_days", "/days", "repo since until", answerDays,
			"Cost, verdicts and pull requests for each UTC day, oldest first."),
		newQuestion("list_alerts", "/alerts", "cursor limit", answerAlerts,
			"List alerts, newest first."),
	}
}

func newQuestion[T any](name, path, takes string, answer func(context.Context, query.Reader, arguments) (T, error), about string) question {
	q := question{name: name, path: path, about: about, takes: strings.Fields(takes), gives: reflect.TypeFor[T]()}
	q.answer = func(ctx context.Context, reader query.Reader, given arguments) (any, error) {
		if err := given.only(q.takes); err != nil {
			return nil, err
		}
		for _, name := range q.required() {
			if given[name] == "" {
				return nil, badArgument(name, "it is required")
			}
		}
		return answer(ctx, reader, given)
	}
	return q
}

// required are the parameters in the path.
func (q question) required() []string {
	return slices.DeleteFunc(slices.Clone(q.takes), func(name string) bool { return !strings.Contains(q.path, "{"+name+"}") })
}

func byID[T any](find func(query.Reader, context.Context, int64) (T, error)) func(context.Context, query.Reader, arguments) (T, error) {
	return func(ctx context.Context, reader query.Reader, given arguments) (none T, _ error) {
		id, err := given.number("id", math.MaxInt64)
		if err != nil {
			return none, err
		}
		return find(reader, ctx, id)
	}
}

func answerRuns(ctx context.Context, reader query.Reader, given arguments) (none query.Page[query.Run], _ error) {
	filter, filterErr := given.filter()
	limit, limitErr := given.number("limit", query.MaxLimit)
	if err := cmp.Or(filterErr, limitErr); err != nil {
		return none, err
	}
	return reader.Runs(ctx, filter, given["state"], given["cursor"], int(limit))
}

func answerRows(ctx context.Context, reader query.Reader, given arguments) (none query.Page[query.Row], _ error) {
	filter, filterErr := given.filter()
	limit, limitErr := given.number("limit", query.MaxLimit)
	content, contentErr := given.number("content_bytes", query.AllContent)
	if err := cmp.Or(filterErr, limitErr, contentErr); err != nil {
		return none, err
	}
	if limit = cmp.Or(limit, query.DefaultLimit); limit*content > maxPageContentBytes {
		return none, badArgument("content_bytes", "a page of %d rows takes at most %d: lower it or the limit", limit, maxPageContentBytes/limit)
	}
	return reader.Rows(ctx, filter, given["cursor"], int(limit), int(content))
}

func answerCause(ctx context.Context, reader query.Reader, given arguments) (query.Cause, error) {
	return reader.Cause(ctx, given["commit"])
}

func answerCosts(ctx context.Context, reader query.Reader, given arguments) (none query.Page[query.RepositoryCost], _ error) {
	filter, err := given.filter()
	if err != nil {
		return none, err
	}
	return onePage(reader.Costs(ctx, filter.Since, filter.Until))
}

func answerDays(ctx context.Context, reader query.Reader, given arguments) (none query.Page[query.Day], _ error) {
	filter, err := given.filter()
	if err != nil {
		return none, err
	}
	return onePage(reader.Days(ctx, filter))
}

func answerAlerts(ctx context.Context, reader query.Reader, given arguments) (none query.Page[query.Alert], _ error) {
	limit, err := given.number("limit", query.MaxLimit)
	if err != nil {
		return none, err
	}
	return reader.Alerts(ctx, given["cursor"], int(limit))
}

func onePage[T any](items []T, err error) (query.Page[T], error) {
	return query.Page[T]{Items: append([]T{}, items...)}, err
}
