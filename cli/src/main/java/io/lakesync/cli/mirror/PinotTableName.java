package io.lakesync.cli.mirror;

import io.lakesync.core.Refusal;

/**
 * The validated name of a new Pinot table, without its type suffix. It is also safe in a file name.
 */
public record PinotTableName(String text) {
  private static final String FORM = "(\\w[\\w-]*\\.)?\\w[\\w-]*";

  public PinotTableName {
    text = text.strip().replaceFirst("_OFFLINE$", "").replaceFirst("(?i)^default\\.", "");
    if (!text.matches(FORM) || text.endsWith("_REALTIME")) {
      throw new Refusal(
          "\"%s\" cannot name an offline Pinot table. Use letters, digits, _ and -, and a dot after a database's name."
              .formatted(text));
    }
  }

  public static boolean canStartWith(String prefix) {
    return (prefix + "table").matches(FORM);
  }

  /** Derives a name from the last folder of the source's URI. */
  public static PinotTableName after(String uri) {
    String name =
        uri.replaceAll("/+$", "")
            .replaceAll("(?s).*/", "")
            .replaceAll("[^A-Za-z0-9]+", "_")
            .replaceAll("_(OFFLINE|REALTIME)|^_|_$", "");
    return new PinotTableName(name.isEmpty() ? "mirror" : name);
  }
}
