package io.lakesync.cli.text;

import io.lakesync.core.Refusal;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Aligns text in columns, and makes it safe to print to a terminal. */
public final class TerminalTextFormatter {
  private TerminalTextFormatter() {}

  /** Aligns rows, which must all have the same number of cells. */
  public static List<String> columns(List<List<String>> rows) {
    List<List<String>> cells =
        rows.stream()
            .map(row -> row.stream().map(TerminalTextFormatter::withoutControlCharacters).toList())
            .toList();
    int[] widths =
        IntStream.range(0, cells.get(0).size())
            .map(i -> cells.stream().mapToInt(row -> row.get(i).length()).max().orElseThrow())
            .toArray();
    return cells.stream().map(row -> line(row, widths)).toList();
  }

  /** A failure as one line for the user. */
  public static String failure(Throwable failure) {
    return withoutControlCharacters(
        Refusal.hasUserMessage(failure)
            ? String.valueOf(failure.getMessage())
            : "LakeSync failed unexpectedly: " + failure);
  }

  /** Control characters would otherwise reach the terminal as commands. */
  public static String withoutControlCharacters(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }

  private static String line(List<String> row, int[] widths) {
    return IntStream.range(0, widths.length)
        .mapToObj(i -> row.get(i) + " ".repeat(widths[i] - row.get(i).length()))
        .collect(Collectors.joining("  "))
        .stripTrailing();
  }
}
