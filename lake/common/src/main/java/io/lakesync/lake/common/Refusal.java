package io.lakesync.lake.common;

/** Why a table or a file cannot be read exactly, and the remedy, worded to follow its name. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Refusal(String reason) {
    super(reason);
  }

  public Refusal(String reason, Throwable cause) {
    super(reason, cause);
  }

  public static Refusal ofColumn(String column, String reason) {
    return new Refusal("column \"" + column + "\" " + reason);
  }
}
