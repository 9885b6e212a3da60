package io.lakesync.generator.status;

import io.lakesync.core.wire.status.MirrorHealth;

/** The cause of each problem and notice in a mirror's health. docs/operating.md explains them. */
enum HealthCause {
  TABLE_DISABLED,
  NO_BROKER,
  SEGMENTS_OFFLINE,

  RUN_FAILED,
  REFUSED,
  SOURCE_UNREADABLE,
  SOURCE_SILENT,
  ERASURE_OVERDUE,

  SCHEDULER_OFF,
  QUEUE_STOPPED,
  NO_MINION,
  MINION_LACKS_JAR,
  CONTROLLER_LACKS_JAR,
  READ_SILENT,
  RUN_OVERDUE,
  SWAP_IDLE,

  NO_SCHEDULE,
  PAUSED,
  PINNED,
  LATEST_UNREADABLE,
  PAST_FAILURE,
  UNMIRRORED_COLUMNS,
  RENAMED_COLUMNS,
  AWAITING_BACKFILL,
  REBUILD_DUE,
  NOT_WHOLE,
  AWAITING_REPAIR,
  STAR_TREE_MISSING,
  INLINE_SECRETS;

  MirrorHealth.Finding saying(String message) {
    return new MirrorHealth.Finding(name(), message);
  }
}
