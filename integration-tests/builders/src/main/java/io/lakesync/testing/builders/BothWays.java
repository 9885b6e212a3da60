package io.lakesync.testing.builders;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.executor.segment.Blueprint;
import io.lakesync.executor.segment.RowBuilder;
import io.lakesync.executor.task.Builders;
import io.lakesync.lake.api.Part;
import io.lakesync.pinot.PinotJson;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Builds each job in a folder with both builders, and prints a line of JSON for it: the ids of its
 * rows or its refusal, and where the two segments differ.
 */
public final class BothWays {
  private static final int SAMPLES = 3;

  /** Each fails, alike on both sides, on a column that lacks its index or its type. */
  private static final List<String> SEARCHES =
      List.of(
          "TEXT_MATCH(\"%s\", 'shared')",
          "REGEXP_LIKE(\"%s\", '.*a.*')", "JSON_MATCH(\"%s\", '\"$.n\" IS NOT NULL')");

  private final Job job;
  private final List<String> differences = new ArrayList<>();
  private final List<String> sortedBy;
  private int filters;

  private BothWays(Job job) {
    this.job = job;
    this.sortedBy =
        Objects.requireNonNullElse(job.table().getIndexingConfig().getSortedColumn(), List.of());
  }

  public static void main(String[] folders) throws Exception {
    for (String name : folders) {
      Path folder = Path.of(name);
      Map<String, Object> report = new TreeMap<>();
      Job job = Job.read(folder);
      BothWays whole = new BothWays(job);
      try {
        whole.compare(Part.WHOLE, Files.createTempDirectory("whole"), report);
        whole.compare(new Part(1, 2), Files.createTempDirectory("part"), new TreeMap<>());
      } catch (Exception e) {
        Throwable root = ExceptionUtils.getRootCause(e);
        whole.differences.add(root + " at " + Stream.of(root.getStackTrace()).limit(5).toList());
      }
      report.put("differences", whole.differences);
      report.put("filters", whole.filters);
      System.out.println("report " + PinotJson.toJson(report));
    }
    System.exit(0);
  }

  private void compare(Part part, Path scratch, Map<String, Object> report) throws Exception {
    Builders builders = new Builders(job.share(), job.table(), false);
    Path byRows;
    try {
      byRows =
          job.build(
              new RowBuilder(new Blueprint(job.share(), job.table(), false))::build,
              part,
              scratch.resolve("rows"));
    } catch (Refusal expected) {
      report.put("refusal", String.valueOf(expected.getMessage()));
      try {
        job.build(builders::build, part, scratch.resolve("columns"));
        differences.add("only the row builder refuses: " + expected.getMessage());
      } catch (Refusal actual) {
        expect(
            "the refusal",
            String.valueOf(expected.getMessage()),
            String.valueOf(actual.getMessage()));
      }
      return;
    }
    Path byColumns = job.build(builders::build, part, scratch.resolve("columns"));
    if (!builders.choice().columnar()) {
      report.put("byRows", builders.choice().reason());
      return;
    }
    Set<String> indexes = indexes(byColumns);
    expect("the metadata", metadata(byRows), metadata(byColumns));
    if (sortedBy.isEmpty()) {
      Set<String> missing = indexes(byRows);
      missing.removeAll(indexes);
      expect("the missing indexes", Set.of(), missing);
    }
    try (Loaded expected = new Loaded(byRows, job);
        Loaded actual = new Loaded(byColumns, job)) {
      expect("the indexes once a server has had its turn", indexes, indexes(byColumns));
      compareRows(expected, actual);
      report.put("ids", actual.ids());
      report.put("indexes", indexes);
    }
    for (String column : sortedBy) {
      String sorted = read(byColumns, "metadata.properties").get("column." + column + ".isSorted");
      expect("whether " + column + " is sorted", "true", String.valueOf(sorted));
    }
  }

  private void compareRows(Loaded expected, Loaded actual) throws Exception {
    if (sortedBy.isEmpty()) {
      expect("the order of the rows", expected.ids(), actual.ids());
    }
    expect("the columns", expected.columns(), actual.columns());
    Random random = new Random(expected.ids().size());
    for (String column : expected.columns()) {
      expect("the values of " + column, expected.spelled(column), actual.spelled(column));
      List<Object> values = expected.values(column);
      expect(
          "the bloom filter of " + column,
          expected.passingBloom(column, values),
          actual.passingBloom(column, values));
      for (String search : SEARCHES) {
        String condition = search.formatted(column);
        expect(condition, expected.matching(condition), actual.matching(condition));
      }
      for (int i = 0; i < SAMPLES && !values.isEmpty(); i++) {
        String value = literal(values.get(random.nextInt(values.size())));
        for (String test : List.of("= " + value, "> " + value, "<= " + value, "IS NULL")) {
          String condition = "\"" + column + "\" " + test;
          String answer = expected.matching(condition);
          filters += answer.startsWith("[") ? 1 : 0;
          expect(condition, answer, actual.matching(condition));
        }
      }
    }
  }

  private static String literal(Object value) {
    if (value instanceof Object[] values) {
      return literal(values[0]);
    }
    String text =
        value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value.toString();
    return "'" + text.replace("'", "''") + "'";
  }

  /** Sorting by one column can make or break the order of any. */
  private Map<String, String> metadata(Path segment) throws IOException {
    Map<String, String> metadata = read(segment, "metadata.properties");
    metadata.keySet().removeIf(key -> !sortedBy.isEmpty() && key.endsWith(".isSorted"));
    // A raw column with a range index is never said to be sorted, or Pinot would not add that.
    // Pinot 0.11 takes NaN and both zeros, which only raw columns have, to be in any order.
    List<String> ranged =
        Objects.requireNonNullElse(
            job.table().getIndexingConfig().getRangeIndexColumns(), List.of());
    for (PinotColumn column : job.share().recipe().columns()) {
      String prefix = "column." + column.name();
      if ("false".equals(metadata.get(prefix + ".hasDictionary"))
          && (ranged.contains(column.name()) || column.type() == PinotType.DOUBLE)) {
        metadata.remove(prefix + ".isSorted");
      }
    }
    metadata.replaceAll(
        (key, value) ->
            key.endsWith(".partitionValues")
                ? new TreeSet<>(List.of(value.split(","))).toString()
                : value);
    return metadata;
  }

  private static Set<String> indexes(Path segment) throws IOException {
    Set<String> indexes = new TreeSet<>(read(segment, "index_map").keySet());
    indexes.removeIf(key -> !key.endsWith(".size"));
    // The row builder of Pinot 1.x makes one, though a sorted dictionary needs none.
    Map<String, String> metadata = read(segment, "metadata.properties");
    indexes.removeIf(
        key ->
            Stream.of("isSorted", "hasDictionary")
                .map(fact -> metadata.get("column." + key.replace("range_index.size", fact)))
                .allMatch("true"::equals));
    try (Stream<Path> files = Files.list(segment.resolve("v3"))) {
      files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.matches("star_tree.*|.*\\.index"))
          .forEach(indexes::add);
    }
    return indexes;
  }

  private static Map<String, String> read(Path segment, String name) throws IOException {
    Path file = segment.resolve("v3").resolve(name);
    Properties properties = new Properties();
    if (Files.exists(file)) {
      try (InputStream in = Files.newInputStream(file)) {
        properties.load(in);
      }
    }
    Map<String, String> read = new TreeMap<>();
    properties.forEach((key, value) -> read.put(key.toString(), value.toString()));
    return read;
  }

  private void expect(String subject, Object expected, Object actual) {
    if (expected instanceof Map<?, ?> left && actual instanceof Map<?, ?> right) {
      Stream.concat(left.keySet().stream(), right.keySet().stream())
          .distinct()
          .filter(key -> !Objects.equals(left.get(key), right.get(key)))
          .limit(SAMPLES)
          .forEach(
              key ->
                  differences.add(
                      "%s at %s: %s, not %s"
                          .formatted(subject, key, right.get(key), left.get(key))));
    } else if (!expected.equals(actual)) {
      differences.add("%s: %.300s, not %.300s".formatted(subject, actual, expected));
    }
  }
}
