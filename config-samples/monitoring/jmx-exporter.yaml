# Rules for Prometheus's JMX exporter on the controllers. Put them first among the rules that it
# has already, or use this file as it is:
#   -javaagent:jmx_prometheus_javaagent.jar=8008:jmx-exporter.yaml
rules:
  - pattern: 'io\.lakesync<type=Mirror, table="(.+)"><>LagSeconds:'
    name: lakesync_lag_seconds
    help: Time since the mirror was last known to be current, or NaN while it is pinned
    type: GAUGE
    labels: {table: "$1"}
  - pattern: 'io\.lakesync<type=Mirror, table="(.+)"><>LastSuccessSeconds:'
    name: lakesync_last_success_timestamp_seconds
    help: When the mirror was last known to be current, or 0
    type: GAUGE
    labels: {table: "$1"}
  - pattern: 'io\.lakesync<type=Mirror, table="(.+)"><>Unavailable:'
    name: lakesync_unavailable
    help: 1 if the table is disabled, or has a segment that no server has online
    type: GAUGE
    labels: {table: "$1"}
  - pattern: 'io\.lakesync<type=Mirror, table="(.+)"><>Failing:'
    name: lakesync_failing
    help: 1 if a run or a task has failed, and the failure has not passed
    type: GAUGE
    labels: {table: "$1"}
  - pattern: 'io\.lakesync<type=Mirror, table="(.+)"><>Stalled:'
    name: lakesync_stalled
    help: 1 if something in the cluster keeps runs from starting or finishing
    type: GAUGE
    labels: {table: "$1"}
  - pattern: 'io\.lakesync<type=Mirror, table="(.+)"><>Pinned:'
    name: lakesync_pinned
    help: 1 if lakesync.snapshot is set
    type: GAUGE
    labels: {table: "$1"}
  - pattern: 'io\.lakesync<type=Mirror, table="(.+)"><>Paused:'
    name: lakesync_paused
    help: 1 between lakesync pause and lakesync resume
    type: GAUGE
    labels: {table: "$1"}
  - pattern: 'io\.lakesync<type=Mirror, table="(.+)"><>Failures:'
    name: lakesync_failures_total
    help: Failures of runs, tasks and commits
    type: COUNTER
    labels: {table: "$1"}
  - pattern: 'io\.lakesync<type=Mirror, table="(.+)"><>Swaps:'
    name: lakesync_swaps_total
    help: Committed swaps
    type: COUNTER
    labels: {table: "$1"}
  - pattern: 'io\.lakesync<type=Mirror, table="(.+)"><>RowsBuilt:'
    name: lakesync_built_rows_total
    help: Rows in the segments that committed swaps built
    type: COUNTER
    labels: {table: "$1"}
  - pattern: 'io\.lakesync<type=Mirror, table="(.+)"><>BytesBuilt:'
    name: lakesync_built_bytes_total
    help: Packed size of the segments that committed swaps built
    type: COUNTER
    labels: {table: "$1"}
  - pattern: 'io\.lakesync<type=Mirror, table="(.+)"><>RowsNewlyMasked:'
    name: lakesync_newly_masked_rows_total
    help: Rows that committed swaps masked
    type: COUNTER
    labels: {table: "$1"}
  - pattern: 'io\.lakesync<type=Mirror, table="(.+)"><>MaskedSegments:'
    name: lakesync_masked_segments
    help: Masked segments that queries see
    type: GAUGE
    labels: {table: "$1"}
  - pattern: 'io\.lakesync<type=Mirror, table="(.+)"><>MaskedRows:'
    name: lakesync_masked_rows
    help: Deleted rows that are masked and not yet erased
    type: GAUGE
    labels: {table: "$1"}
  - pattern: 'io\.lakesync<type=Mirror, table="(.+)"><>OldestMaskSeconds:'
    name: lakesync_oldest_mask_seconds
    help: How long the oldest masked row has been masked, or 0
    type: GAUGE
    labels: {table: "$1"}
  - pattern: 'io\.lakesync<type=Mirror, table="(.+)"><>ErasureOverdue:'
    name: lakesync_erasure_overdue
    help: 1 if a masked row is past lakesync.eraseWithin, or refused settings stop its erasure
    type: GAUGE
    labels: {table: "$1"}
