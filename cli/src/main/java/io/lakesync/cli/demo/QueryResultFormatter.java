package io.lakesync.cli.demo;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.cli.text.TerminalTextFormatter;
import java.util.List;
import java.util.stream.Stream;

/** Formats a query's result as columns that fit a terminal. */
final class QueryResultFormatter {
  private static final int MAX_COLUMNS = 6;
  private static final int MAX_WIDTH = 24;

  private QueryResultFormatter() {}

  static List<String> lines(JsonNode result) {
    List<List<String>> rows =
        Stream.concat(
                Stream.of(result.at("/dataSchema/columnNames")), result.path("rows").valueStream())
            .map(QueryResultFormatter::cells)
            .toList();
    return TerminalTextFormatter.columns(rows);
  }

  private static List<String> cells(JsonNode row) {
    Stream<String> shown = row.valueStream().limit(MAX_COLUMNS).map(QueryResultFormatter::cell);
    return (row.size() > MAX_COLUMNS ? Stream.concat(shown, Stream.of("...")) : shown).toList();
  }

  private static String cell(JsonNode value) {
    String text = value.asText();
    return text.length() <= MAX_WIDTH ? text : text.substring(0, MAX_WIDTH - 3) + "...";
  }
}
