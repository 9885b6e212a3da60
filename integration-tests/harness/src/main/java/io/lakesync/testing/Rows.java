package io.lakesync.testing;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A bag of rows, from Spark or from Pinot. Two are equal when they hold the same rows equally
 * often, in any order. Values are plain Java, as {@link SparkColumn} spells them.
 */
public final class Rows {
  private static final int SHOWN = 3;

  private final List<SparkColumn> columns;
  private final List<Map<String, @Nullable Object>> values;

  public Rows(List<SparkColumn> columns, List<Map<String, @Nullable Object>> values) {
    this.columns = List.copyOf(columns);
    this.values = List.copyOf(values);
  }

  public List<SparkColumn> columns() {
    return columns;
  }

  /** Each row, by column name. */
  public List<Map<String, @Nullable Object>> values() {
    return values;
  }

  public int size() {
    return values.size();
  }

  /** One column's values, nulls included. */
  public List<@Nullable Object> column(String name) {
    return values.stream().<@Nullable Object>map(row -> row.get(name)).toList();
  }

  /** The sum of a numeric column, without its nulls. */
  public BigDecimal sum(String name) {
    return column(name).stream()
        .filter(Objects::nonNull)
        .map(value -> new BigDecimal(String.valueOf(value)))
        .reduce(BigDecimal.ZERO, BigDecimal::add)
        .stripTrailingZeros();
  }

  /** The same rows with only the columns that pass. */
  public Rows keep(Predicate<String> names) {
    return map(columns.stream().filter(c -> names.test(c.name())).toList(), value -> value);
  }

  /** The same rows with top-level times floored to milliseconds, as Pinot holds them. */
  public Rows atMilliseconds() {
    return map(columns, SparkColumn::floored);
  }

  /** Fails with a few of the rows that differ, unless these are the expected ones. */
  public void assertEqualTo(Rows expected) {
    if (!equals(expected)) {
      throw new AssertionError(
          "Found %s rows for %s.%nMissing: %s%nExtra:   %s"
              .formatted(size(), expected.size(), expected.surplus(this), surplus(expected)));
    }
  }

  private Rows map(List<SparkColumn> kept, UnaryOperator<@Nullable Object> change) {
    List<Map<String, @Nullable Object>> mapped = new ArrayList<>();
    for (Map<String, @Nullable Object> row : values) {
      Map<String, @Nullable Object> copy = new TreeMap<>();
      kept.forEach(column -> copy.put(column.name(), change.apply(row.get(column.name()))));
      mapped.add(copy);
    }
    return new Rows(kept, mapped);
  }

  private List<Map<String, @Nullable Object>> surplus(Rows other) {
    Map<Map<String, @Nullable Object>, Long> theirs = other.counts();
    return counts().entrySet().stream()
        .filter(row -> row.getValue() > theirs.getOrDefault(row.getKey(), 0L))
        .map(Map.Entry::getKey)
        .limit(SHOWN)
        .toList();
  }

  private Map<Map<String, @Nullable Object>, Long> counts() {
    return values.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Rows rows && counts().equals(rows.counts());
  }

  @Override
  public int hashCode() {
    return counts().hashCode();
  }

  @Override
  public String toString() {
    return size() + " rows, such as " + values.subList(0, Math.min(SHOWN, size()));
  }
}
