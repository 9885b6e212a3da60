package io.lakesync.core;

import io.lakesync.lake.api.LakeException;

/**
 * A failure in LakeSync's own words: something that it will not or cannot do. The message names the
 * cause and the remedy, and is meant for the user.
 */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private boolean needsIncompatibleSchema;

  public Refusal(String message) {
    super(message);
  }

  public Refusal(String message, Throwable cause) {
    super(message, cause);
  }

  /**
   * A refusal whose remedy is a schema change that Pinot takes only in a special way. Whoever
   * reports it adds the way of the Pinot at hand.
   */
  public static Refusal untilColumnIsRemovedOrRetyped(String message) {
    Refusal refusal = new Refusal(message);
    refusal.needsIncompatibleSchema = true;
    return refusal;
  }

  /** Whether it was made by {@link #untilColumnIsRemovedOrRetyped}. */
  public boolean needsIncompatibleSchema() {
    return needsIncompatibleSchema;
  }

  /** Whether a failure's message is in LakeSync's own words, and so is meant for the user. */
  public static boolean hasUserMessage(Throwable failure) {
    return failure instanceof Refusal || failure instanceof LakeException;
  }
}
