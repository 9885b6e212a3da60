package io.lakesync.generator.status;

import java.util.List;

/** Names in a sentence, however many there are. */
final class Listed {
  private static final int SHOWN = 8;

  private Listed() {}

  static String of(List<String> names) {
    return names.size() <= SHOWN
        ? String.join(", ", names)
        : String.join(", ", names.subList(0, SHOWN)) + " and " + (names.size() - SHOWN) + " more";
  }
}
