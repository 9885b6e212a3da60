package io.lakesync.core;

import java.util.stream.IntStream;

/** Measures how far apart two names are, to suggest the one that a misspelling was meant to be. */
public final class EditDistance {
  private EditDistance() {}

  /** The Levenshtein distance. */
  public static int between(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < to.length(); j++) {
        int replace = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replace, Math.min(row[j], row[j + 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
