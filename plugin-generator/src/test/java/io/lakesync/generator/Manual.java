package io.lakesync.generator;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One page under docs/. */
public record Manual(String text) {
  /** A row of a table: the names in code type in its first cell, and all its cells. */
  public record Row(List<String> names, List<String> cells) {}

  public static Manual page(String name) {
    try {
      return new Manual(Files.readString(Path.of("../docs", name)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The pages that this one links to. */
  public List<Manual> links() {
    return matches("]\\(([\\w-]+\\.md)", text).stream().distinct().map(Manual::page).toList();
  }

  /** The part under a heading, up to the next. */
  public Manual section(String heading) {
    return new Manual(text.split("\n## " + heading + "\n", 2)[1].split("\n## ", 2)[0]);
  }

  /** The rows of the tables whose headings start so. */
  public List<Row> rows(String... headings) {
    List<Row> rows = new ArrayList<>();
    for (String block : text.split("\n\n", -1)) {
      if (block.strip().startsWith("| " + String.join(" | ", headings) + " |")) {
        block.strip().lines().skip(2).map(Manual::row).forEach(rows::add);
      }
    }
    return rows;
  }

  private static Row row(String line) {
    List<String> cells = Stream.of(line.split("\\|", -1)).skip(1).map(String::strip).toList();
    return new Row(matches("`([^`]+)`", cells.get(0)), cells);
  }

  private static List<String> matches(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
