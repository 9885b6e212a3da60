package io.lakesync.lake.api;

/**
 * Thrown when a source table cannot be read. The message is for the user, and names the cause and
 * the remedy.
 */
public final class LakeException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public LakeException(String message) {
    super(message);
  }

  public LakeException(String message, Throwable cause) {
    super(message, cause);
  }
}
