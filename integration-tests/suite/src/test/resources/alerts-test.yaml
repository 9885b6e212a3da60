# For promtool test rules. Each alert fires for the table that deserves it, and for no other.
rule_files: [../../../../../config-samples/monitoring/alerts.yaml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - {series: 'lakesync_failing{table="broken", instance="a"}', values: 1x5 stale}
      - {series: 'lakesync_failing{table="broken", instance="b"}', values: _x5 1x30}
      - {series: 'lakesync_failing{table="mended", instance="a"}', values: 1x5 0x30}
      - {series: 'lakesync_unavailable{table="disabled", instance="a"}', values: 1x30}
      - {series: 'lakesync_unavailable{table="mended", instance="a"}', values: 1x2 0x30}
      - {series: 'lakesync_stalled{table="stuck", instance="a"}', values: 1x30}
      - {series: 'lakesync_stalled{table="mended", instance="a"}', values: 1x2 0x30}
      - {series: 'lakesync_erasure_overdue{table="stuck", instance="a"}', values: 1x30}
      - {series: 'lakesync_erasure_overdue{table="mended", instance="a"}', values: 1x2 0x30}
      - {series: 'lakesync_lag_seconds{table="stuck", instance="a"}', values: 2880+60x30}
      - {series: 'lakesync_lag_seconds{table="mended", instance="a"}', values: 60x30}
      - {series: 'lakesync_lag_seconds{table="held", instance="a"}', values: NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN}
      - {series: 'lakesync_lag_seconds{table="lost", instance="a"}', values: 60 stale}
      - {series: 'lakesync_lag_seconds{table="resting", instance="a"}', values: 2880+60x30}
      - {series: 'lakesync_paused{table="resting", instance="a"}', values: 1x1500}
      - {series: 'lakesync_paused{table="stuck", instance="a"}', values: 0x1500}
      - {series: 'lakesync_pinned{table="held", instance="a"}', values: 1x1500}
      - {series: 'lakesync_pinned{table="mended", instance="a"}', values: 1x60 0x1440}
    alert_rule_test:
      - eval_time: 12m
        alertname: LakeSyncUnavailable
        exp_alerts:
          - exp_labels: {table: disabled, severity: critical}
            exp_annotations:
              summary: Queries cannot get all the rows of disabled. lakesync status says why.
      - eval_time: 12m
        alertname: LakeSyncFailing
        exp_alerts:
          - exp_labels: {table: broken, severity: critical}
            exp_annotations:
              summary: broken cannot sync. lakesync status has the error and its remedy.
      - eval_time: 12m
        alertname: LakeSyncStalled
        exp_alerts:
          - exp_labels: {table: stuck, severity: critical}
            exp_annotations: {summary: stuck is stalled. lakesync status says why.}
      - eval_time: 12m
        alertname: LakeSyncErasureOverdue
        exp_alerts:
          - exp_labels: {table: stuck, severity: critical}
            exp_annotations:
              summary: Deleted rows of stuck are not being erased in time. lakesync status says why.
      - eval_time: 12m
        alertname: LakeSyncLagging
        exp_alerts:
          - exp_labels: {table: stuck, severity: warning}
            exp_annotations: {summary: stuck was last current 1h 0m 0s ago.}
      - eval_time: 12m
        alertname: LakeSyncUnwatched
        exp_alerts:
          - exp_labels: {table: lost, severity: warning}
            exp_annotations: {summary: No controller reports on lost any more.}
      - eval_time: 1441m
        alertname: LakeSyncLeftPinned
        exp_alerts:
          - exp_labels: {table: held, severity: info}
            exp_annotations: {summary: held is still pinned by lakesync.snapshot.}
      - eval_time: 1441m
        alertname: LakeSyncLeftPaused
        exp_alerts:
          - exp_labels: {table: resting, severity: info}
            exp_annotations: {summary: resting is still paused. lakesync resume ends that.}
