package io.lakesync.common.filter;

import io.lakesync.common.Refusal;

/** The refusal of a filter. */
final class Fault {
  private Fault() {}

  /** The words go on from the setting's name. */
  @SuppressWarnings("AnnotateFormatMethod") // That annotation is not on Pinot's class path.
  static Refusal of(String words, Object... arguments) {
    return new Refusal("lakesync.filter " + words.formatted(arguments));
  }
}
