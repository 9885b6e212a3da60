package io.lakesync.core.filter;

import io.lakesync.core.Refusal;

/** The refusal of a filter. */
final class FilterRefusal {
  private FilterRefusal() {}

  /** The words go on from the setting's name. */
  @SuppressWarnings("AnnotateFormatMethod") // That annotation is not on Pinot's class path.
  static Refusal of(String words, Object... arguments) {
    return new Refusal("lakesync.filter " + words.formatted(arguments));
  }
}
