# Every web process gives the whole service's figures, hence max(). Each process counts its own requests, hence sum().
groups:
  - name: draftproof
    rules:
      - alert: DraftproofDown
        expr: up{job="draftproof"} == 0 or absent(up{job="draftproof"})
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "A process gives no metrics. Check that it runs, and that Prometheus has the admin token."}
      - alert: DraftproofDatabaseDown
        expr: draftproof_database_up == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "Postgres does not answer. Deliveries are refused, and recovered once it is back."}
      - alert: DraftproofJobsStuck
        expr: max(draftproof_oldest_job_seconds) > 300
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "Deliveries and comments have waited for minutes. Check that a worker runs."}
      - alert: DraftproofRecordUnsealed
        expr: max(draftproof_oldest_unsealed_row_seconds) > 600
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "The audit log is not being sealed. Run `draftproof doctor` and `draftproof audit verify`."}
      - alert: DraftproofGuardHalted
        expr: max(increase(draftproof_runs_ended_total{state="halted"}[15m])) > 0
        labels: {severity: warning}
        annotations: {summary: "A guard has halted a run. See `draftproof runs --state halted`."}
      - alert: DraftproofRunsErrored
        expr: max(increase(draftproof_runs_ended_total{state="errored"}[1h])) > 2
        labels: {severity: warning}
        annotations: {summary: "Several runs have ended for a fault of the service's. See `draftproof runs --state errored` and the log."}
      - alert: DraftproofUnknownOutcome
        expr: max(draftproof_unresolved_runs) > 0
        labels: {severity: warning}
        annotations: {summary: "An issue is blocked until a person looks at GitHub and runs `draftproof runs resolve`."}
      - alert: DraftproofOutage
        expr: max by (status) (draftproof_runs{status=~"github_down|model_down"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "Runs are waiting out an outage ({{ $labels.status }}). They end after a day."}
      - alert: DraftproofRunsWaiting
        expr: max(draftproof_oldest_waiting_run_seconds) > 3600
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "A run has waited an hour for its turn. Add workers, or raise `concurrent_runs`."}
      - alert: DraftproofRateLimited
        expr: max(draftproof_rate_limited_installations) > 0
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "GitHub's rate limit holds an installation's work back."}
      - alert: DraftproofBadSignatures
        expr: sum(increase(draftproof_deliveries_total{code="401"}[30m])) > 5 and sum(increase(draftproof_deliveries_total{code=~"2.."}[30m])) == 0
        labels: {severity: warning}
        annotations: {summary: "Every delivery is refused for its signature. Check DRAFTPROOF_WEBHOOK_SECRET."}
      - alert: DraftproofSpending
        # Four fifths of an installation's default budget. Set it to suit yours.
        expr: max(draftproof_cost_today_dollars) > 400
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "The model has cost over $400 today. See `draftproof audit costs`."}
