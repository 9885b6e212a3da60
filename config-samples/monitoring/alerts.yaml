# Prometheus alerts on the metrics of jmx-exporter.yaml. A table's metrics move with its leader, so
# each rule drops the controller's labels. With several clusters, add your label for the cluster.
groups:
  - name: lakesync
    rules:
      - alert: LakeSyncUnavailable
        expr: max by (table) (lakesync_unavailable) == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Queries cannot get all the rows of {{ $labels.table }}. lakesync status says why."

      - alert: LakeSyncFailing
        expr: max by (table) (lakesync_failing) == 1
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.table }} cannot sync. lakesync status has the error and its remedy."

      - alert: LakeSyncStalled
        expr: max by (table) (lakesync_stalled) == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.table }} is stalled. lakesync status says why."

      - alert: LakeSyncErasureOverdue
        expr: max by (table) (lakesync_erasure_overdue) == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Deleted rows of {{ $labels.table }} are not being erased in time. lakesync status says why."

      # Keep the threshold above the schedule's period plus the time that a swap takes.
      - alert: LakeSyncLagging
        expr: min by (table) (lakesync_lag_seconds) > 1800 unless max by (table) (lakesync_paused) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.table }} was last current {{ $value | humanizeDuration }} ago."

      - alert: LakeSyncLeftPinned
        expr: max by (table) (lakesync_pinned) == 1
        for: 1d
        labels: {severity: info}
        annotations:
          summary: "{{ $labels.table }} is still pinned by lakesync.snapshot."

      - alert: LakeSyncLeftPaused
        expr: max by (table) (lakesync_paused) == 1
        for: 1d
        labels: {severity: info}
        annotations:
          summary: "{{ $labels.table }} is still paused. lakesync resume ends that."

      # Its leader may lack the jar. For a table that was dropped, this ends within the hour.
      - alert: LakeSyncUnwatched
        expr: >
          count by (table) (last_over_time(lakesync_lag_seconds[1h]))
          unless count by (table) (lakesync_lag_seconds)
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "No controller reports on {{ $labels.table }} any more."
