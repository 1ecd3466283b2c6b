package schematest

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// ColumnsHolding searches every column of every table for text, also inside JSON and base64, and names them as TABLE.COLUMN.
func ColumnsHolding(t testing.TB, db *pgxpool.Pool, text string) (names []string) {
	t.Helper()
	rows, _ := db.Query(t.Context(), `
		SELECT table_name, column_name, data_type FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
		WHERE table_schema = current_schema() AND table_type = 'BASE TABLE' ORDER BY 1, 2`)
	columns, err := pgx.CollectRows(rows, pgx.RowToStructByPos[struct{ Table, Name, Type string }])
	if err != nil {
		t.Fatal(err)
	}
	for _, column := range columns {
		value := pgx.Identifier{column.Name}.Sanitize()
		if column.Type != "bytea" {
			value = fmt.Sprintf("convert_to(to_json(%s)::text, 'UTF8')", value)
		}
		rows, _ := db.Query(t.Context(), "SELECT "+value+" FROM "+pgx.Identifier{column.Table}.Sanitize())
		values, err := pgx.CollectRows(rows, pgx.RowTo[[]byte])
		if err != nil {
			t.Fatal(err)
		}
		if slices.ContainsFunc(values, func(value []byte) bool { return holds(string(value), text) }) {
			names = append(names, column.Table+"."+column.Name)
		}
	}
	return names
}

func holds(value any, text string) bool {
	switch value := value.(type) {
	case string:
		var inner any
		decoded, err := base64.StdEncoding.DecodeString(value)
		return strings.Contains(value, text) || value != "" && err == nil && holds(string(decoded), text) ||
			json.Unmarshal([]byte(value), &inner) == nil && holds(inner, text)
	case []any:
		return slices.ContainsFunc(value, func(item any) bool { return holds(item, text) })
	case map[string]any:
		for key, item := range value {
			if holds(key, text) || holds(item, text) {
				return true
			}
		}
	}
	return false
}
