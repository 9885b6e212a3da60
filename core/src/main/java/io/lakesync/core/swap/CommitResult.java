package io.lakesync.core.swap;

/** The outcome of an attempt to commit a swap. */
public enum CommitResult {
  /** This attempt committed it. */
  COMMITTED,
  /** It is no longer open: someone else committed or aborted it. */
  ENDED,
  /** Some of its segments have not been uploaded. */
  INCOMPLETE,
  /** All are uploaded, but the servers or the brokers are not ready. Try again soon. */
  WAITING,
  /** No server could load one of its segments. */
  UNLOADABLE,
  /** Someone added or deleted a segment, so it would no longer give a whole snapshot. */
  OUTDATED
}
