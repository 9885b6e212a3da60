package io.lakesync.executor.segment;

/** Pinot could not add the table's indexes to a segment that was otherwise whole. */
public final class IndexFailure extends Exception {
  private static final long serialVersionUID = 1L;

  IndexFailure(Exception cause) {
    super("Pinot could not build the table's indexes: " + cause, cause);
  }
}
