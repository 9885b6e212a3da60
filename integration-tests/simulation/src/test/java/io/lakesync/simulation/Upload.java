package io.lakesync.simulation;

/**
 * A minion's request that is past the controller's fence. Anything may happen between its steps.
 */
interface Upload {
  /** Takes the next step. False if that was the last. */
  boolean step();

  /** Whether it may yet record or assign this segment. */
  boolean brings(String segment);
}
