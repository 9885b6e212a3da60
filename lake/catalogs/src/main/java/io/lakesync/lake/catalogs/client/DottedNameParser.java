package io.lakesync.lake.catalogs.client;

import java.util.List;
import java.util.stream.Stream;

/** Splits the name of a table or a namespace, as a user writes it, at its dots. */
public final class DottedNameParser {
  private DottedNameParser() {}

  /** As in SQL, a part may be in backticks and have spaces around it. It may not contain a dot. */
  public static List<String> parts(String name) {
    return Stream.of(name.split("\\.", -1))
        .map(part -> part.strip().replaceFirst("^`(.+)`$", "$1"))
        .toList();
  }
}
