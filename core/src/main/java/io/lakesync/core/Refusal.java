package io.lakesync.core;

import io.lakesync.lake.api.LakeException;

/**
 * A failure in LakeSync's own words: something that it will not or cannot do. The message names the
 * cause and the remedy, and is meant for the user.
 */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Refusal(String message) {
    super(message);
  }

  public Refusal(String message, Throwable cause) {
    super(message, cause);
  }

  /** Whether a failure's message is in LakeSync's own words, and so is meant for the user. */
  public static boolean hasUserMessage(Throwable failure) {
    return failure instanceof Refusal || failure instanceof LakeException;
  }
}
