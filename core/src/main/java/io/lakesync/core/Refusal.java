package io.lakesync.core;

import io.lakesync.lake.api.LakeException;

/** Something that LakeSync will not do. The message names the cause and the remedy. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Refusal(String message) {
    super(message);
  }

  public Refusal(String message, Throwable cause) {
    super(message, cause);
  }

  /** Whether a failure's message is in LakeSync's own words, and so is meant for the user. */
  public static boolean isForeseen(Throwable failure) {
    return failure instanceof Refusal || failure instanceof LakeException;
  }
}
