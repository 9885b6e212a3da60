package io.lakesync.core.swap;

/** The state of the minion tasks of one swap, or of one verification. */
public enum CombinedTaskState {
  /** Pinot has no record of them: they are not yet submitted, never were, or have been deleted. */
  UNKNOWN,
  RUNNING,
  FINISHED
}
