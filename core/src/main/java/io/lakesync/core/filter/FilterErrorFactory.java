package io.lakesync.core.filter;

import io.lakesync.core.Refusal;

/** Creates the errors for an invalid or unsupported {@code lakesync.filter}. */
final class FilterErrorFactory {
  private FilterErrorFactory() {}

  /** The formatted message continues a sentence that starts with the setting's name. */
  @SuppressWarnings("AnnotateFormatMethod") // That annotation is not on Pinot's class path.
  static Refusal of(String format, Object... arguments) {
    return new Refusal("lakesync.filter " + format.formatted(arguments));
  }
}
