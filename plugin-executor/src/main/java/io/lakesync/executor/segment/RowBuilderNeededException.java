package io.lakesync.executor.segment;

/** The columnar builder cannot finish a segment that the row builder may. */
public final class RowBuilderNeededException extends Exception {
  private static final long serialVersionUID = 1L;

  /** The reason is a clause that follows "because", and has no row's value in it. */
  public RowBuilderNeededException(String reason) {
    super(reason);
  }
}
