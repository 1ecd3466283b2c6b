package jobs

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/postgres/pgtest"
	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/migrations"
	"github.com/draftproof/draftproof/migrations/schematest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func TestAllThatEarlierReleasesStoredDecodesWhole(t *testing.T) {
	schematest.EachRelease(t, func(t *testing.T, release schematest.Release) {
		must := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		url, _ := pgtest.New(t)
		release.Load(t, url)
		db, err := pgxpool.New(t.Context(), url)
		must(err)
		defer db.Close()
		must(migrations.Apply(t.Context(), db, db.Config().ConnConfig.User))

		for column, kind := range map[string]any{
			"task FROM runs": agent.Task{}, "edits FROM runs": editor.State{}, "outcome FROM runs": outcome{},
			"spent FROM runs": attempt.Input{}.Spent, "dependencies FROM runs": attempt.Dependencies{},
			"message FROM run_messages": llm.Message{}, "event FROM deliveries": store.Event{},
		} {
			rows, _ := db.Query(t.Context(), `SELECT * FROM (SELECT `+column+`) AS stored (value) WHERE value IS NOT NULL`)
			values, err := pgx.CollectRows(rows, pgx.RowTo[[]byte])
			must(err)
			if len(values) == 0 {
				t.Errorf("there is no %s", column)
			}
			for _, value := range values {
				decoded := reflect.New(reflect.TypeOf(kind)).Interface()
				must(decode(value, decoded))
				again, err := json.Marshal(decoded)
				must(err)
				var then, now any
				must(json.Unmarshal(value, &then))
				must(json.Unmarshal(again, &now))
				for _, loss := range lost("", then, now) {
					t.Errorf("%s: %s", column, loss)
				}
			}
		}
	})
}

// lost names the parts of then that now lacks. now may have more, and may leave out what was empty.
func lost(path string, then, now any) (losses []string) {
	switch then := then.(type) {
	case nil:
	case map[string]any:
		fields, _ := now.(map[string]any)
		for name, value := range then {
			losses = append(losses, lost(path+"."+name, value, fields[name])...)
		}
	case []any:
		items, _ := now.([]any)
		if len(items) != len(then) {
			return []string{fmt.Sprintf("%s had %d items, and has %d", path, len(then), len(items))}
		}
		for i := range then {
			losses = append(losses, lost(fmt.Sprintf("%s[%d]", path, i), then[i], items[i])...)
		}
	default:
		if then != now && (now != nil || !reflect.ValueOf(then).IsZero()) {
			return []string{fmt.Sprintf("%s was %v, and is %v", path, then, now)}
		}
	}
	return losses
}
