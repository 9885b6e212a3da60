package io.lakesync.core;

import java.util.List;

/** Joins names for a message, and shortens a long list to "a, b and 5 more". */
public final class AbbreviatedNameList {
  private static final int USUALLY_SHOWN = 8;

  private AbbreviatedNameList() {}

  public static String of(List<String> names) {
    return of(names, USUALLY_SHOWN);
  }

  public static String of(List<String> names, int shown) {
    return names.size() <= shown
        ? String.join(", ", names)
        : String.join(", ", names.subList(0, shown)) + " and " + (names.size() - shown) + " more";
  }
}
