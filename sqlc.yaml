version: "2"
sql:
  - engine: postgresql
    schema: migrations
    queries: internal/store/queries
    gen:
      go:
        package: store
        out: internal/store
        sql_package: pgx/v5
        omit_unused_structs: true
        omit_sqlc_version: true
        emit_json_tags: true
        query_parameter_limit: 3
        output_db_file_name: db.sql.go
        output_models_file_name: rows.sql.go
        rename: {guid: GUID, ci: CI, pull_url: PullURL, branch_url: BranchURL}
        overrides:
          - {db_type: timestamptz, go_type: time.Time}
          - {db_type: timestamptz, nullable: true, go_type: {import: time, type: Time, pointer: true}}
          - {db_type: pg_catalog.int4, go_type: int}
          - {db_type: pg_catalog.interval, go_type: time.Duration}
          - {column: runs.state, go_type: {type: State}}
          - {db_type: date, go_type: time.Time}
          - {column: runs.kind, go_type: {type: Kind}}
          - {column: requests.kind, go_type: {type: Kind}}
          - {column: runs.awaits, go_type: {type: Awaited}}
          - {column: branches.state, go_type: {type: BranchState}}
          - {column: runs.waits_for, go_type: {type: Outage}}
          - {column: runs.ci, go_type: {type: CI}}
