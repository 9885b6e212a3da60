package io.lakesync.lake.common;

/**
 * Thrown when a table or a file cannot be read exactly. The message gives the reason and the
 * remedy, and is worded to follow a prefix such as "Cannot read the Delta table X: ", which the
 * code that catches it adds.
 */
public final class ReadRefusedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public ReadRefusedException(String reason) {
    super(reason);
  }

  public ReadRefusedException(String reason, Throwable cause) {
    super(reason, cause);
  }

  public static ReadRefusedException ofColumn(String column, String reason) {
    return new ReadRefusedException("column \"" + column + "\" " + reason);
  }
}
