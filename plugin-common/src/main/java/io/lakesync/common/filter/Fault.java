package io.lakesync.common.filter;

import io.lakesync.common.Refusal;

/** The refusal of a filter. */
final class Fault {
  private Fault() {}

  /** The words go on from the setting's name. */
  static Refusal of(String words, Object... arguments) {
    return new Refusal("lakesync.filter " + words.formatted(arguments));
  }
}
