package io.lakesync.testing.current.masks;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A query of an {@link IndexedTable}, which it calls {@code $T}.
 *
 * @param sql without its options and its limit
 * @param ordered whether the query fixes which rows come, and in which order
 */
public record GeneratedQuery(String options, String sql, int limit, boolean ordered) {
  /** More than any answer has. */
  static final int ALL = 100_000;

  /** Runs a statement, and gives each row as text. It throws if the query fails. */
  public interface Engine {
    List<String> rows(String table, String sql) throws Exception;
  }

  /** How the masked table's answer differs from the rebuilt table's, or how either failed. */
  public Optional<String> difference(Engine engine, String masked, String rebuilt)
      throws Exception {
    try {
      return compare(engine, masked, rebuilt);
    } catch (RuntimeException e) {
      return Optional.of(e.toString());
    }
  }

  private Optional<String> compare(Engine engine, String masked, String rebuilt) throws Exception {
    // Without an order any rows will do, so all are fetched that the query may choose from.
    List<String> expected = engine.rows(rebuilt, on(rebuilt, ordered ? limit : ALL));
    List<String> actual = engine.rows(masked, on(masked, limit));
    return (ordered ? actual.equals(expected) : isChoiceOf(actual, expected))
        ? Optional.empty()
        : Optional.of(
            "%s%n  masked:  %s%n  rebuilt: %s"
                .formatted(on(masked, limit), sample(actual), sample(expected)));
  }

  private boolean isChoiceOf(List<String> chosen, List<String> all) {
    Map<String, Integer> left = new HashMap<>();
    all.forEach(row -> left.merge(row, 1, Integer::sum));
    return chosen.size() == Math.min(limit, all.size())
        && chosen.stream().allMatch(row -> left.merge(row, -1, Integer::sum) >= 0);
  }

  private String on(String table, int rows) {
    return options + sql.replace("$T", table) + " LIMIT " + rows;
  }

  private static String sample(List<String> rows) {
    return rows.size() + " rows " + rows.subList(0, Math.min(12, rows.size()));
  }
}
