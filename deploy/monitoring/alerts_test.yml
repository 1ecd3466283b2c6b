# For `promtool test rules`. Each case names all the alerts that fire at its end.
rule_files: [alerts.yml]

tests:
  - name: a healthy service with an old halt, and a stranger's deliveries among the good ones
    interval: 1m
    input_series:
      - {series: 'up{job="draftproof"}', values: 1+0x30}
      - {series: draftproof_database_up, values: 1+0x30}
      - {series: 'draftproof_runs_ended_total{state="halted"}', values: 4+0x30}
      - {series: 'draftproof_runs{status="waiting"}', values: 9+0x30}
      - {series: 'draftproof_deliveries_total{code="401"}', values: 0+1x30}
      - {series: 'draftproof_deliveries_total{code="202"}', values: 0+1x30}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 30m, exp_samples: []}
  - name: everything at once
    interval: 1m
    input_series:
      - {series: 'up{job="draftproof"}', values: 0+0x30}
      - {series: draftproof_database_up, values: 0+0x30}
      - {series: draftproof_oldest_job_seconds, values: 0+60x30}
      - {series: draftproof_oldest_unsealed_row_seconds, values: 0+60x30}
      - {series: 'draftproof_runs_ended_total{state="halted"}', values: 0+0x25 1+0x5}
      - {series: 'draftproof_runs_ended_total{state="errored"}', values: 0+1x30}
      - {series: draftproof_unresolved_runs, values: 1+0x30}
      - {series: 'draftproof_runs{status="model_down"}', values: 2+0x30}
      - {series: draftproof_oldest_waiting_run_seconds, values: 3000+60x30}
      - {series: draftproof_rate_limited_installations, values: 1+0x30}
      - {series: 'draftproof_deliveries_total{code="401"}', values: 0+1x30}
      - {series: 'draftproof_deliveries_total{code="202"}', values: 7+0x30}
      - {series: draftproof_cost_today_dollars, values: 450+0x30}
    promql_expr_test:
      - {expr: 'count(ALERTS{alertstate="firing"})', eval_time: 30m, exp_samples: [{value: 12}]}
