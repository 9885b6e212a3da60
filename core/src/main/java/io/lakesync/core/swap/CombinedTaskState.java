package io.lakesync.core.swap;

/** The state of the minion tasks of one swap, or of one verification. */
public enum CombinedTaskState {
  /** Pinot has no record of them: they are not yet submitted, never were, or have been deleted. */
  UNKNOWN,
  RUNNING,
  FINISHED;

  /** How long the controller that planned some tasks has to submit them. */
  private static final long SUBMISSION_MILLIS = 30_000;

  /** Whether tasks that were planned this long ago are running, or may yet be submitted. */
  public boolean mayStillFinish(long millisSincePlanned) {
    return this == RUNNING || (this == UNKNOWN && millisSincePlanned < SUBMISSION_MILLIS);
  }
}
