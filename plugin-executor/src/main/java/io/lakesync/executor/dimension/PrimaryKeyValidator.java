package io.lakesync.executor.dimension;

import io.lakesync.core.Refusal;
import io.lakesync.executor.work.HeapBudget;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.segment.readers.PinotSegmentColumnReader;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.spi.utils.ReadMode;

/**
 * Refuses a segment in which a primary key is null or occurs twice. It reads the built segment as a
 * server does, so it also finds keys that a Pinot type or a transform has made equal.
 */
final class PrimaryKeyValidator {
  private static final int CHARACTERS_SHOWN = 100;
  private static final long HASH_MULTIPLIER = 0x9E3779B97F4A7C15L;
  private static final long HASH_BITS = 0xFFFFFFFF00000000L;

  private final List<String> names;
  private final List<PinotSegmentColumnReader> columns;

  private PrimaryKeyValidator(List<String> names, List<PinotSegmentColumnReader> columns) {
    this.names = names;
    this.columns = columns;
  }

  static void check(Path folder, List<String> key) throws Exception {
    IndexSegment segment = ImmutableSegmentLoader.load(folder.toFile(), ReadMode.mmap);
    List<PinotSegmentColumnReader> columns = new ArrayList<>();
    try {
      int rows = segment.getSegmentMetadata().getTotalDocs();
      // An empty segment has no indexes to open.
      if (rows > 0) {
        key.forEach(name -> columns.add(new PinotSegmentColumnReader(segment, name)));
        PrimaryKeyValidator validator = new PrimaryKeyValidator(key, columns);
        HeapBudget.BUILDING.within(
            (long) Long.BYTES * rows,
            () -> {
              validator.requireUnique(rows);
              return folder;
            });
      }
    } finally {
      for (PinotSegmentColumnReader column : columns) {
        column.close();
      }
      segment.destroy();
    }
  }

  /** Sorts the rows by their keys' hashes, and compares only the keys that have the same hash. */
  private void requireUnique(int rows) {
    long[] hashAndRow = new long[rows];
    Arrays.setAll(hashAndRow, row -> (hash(keyOf(row)) & HASH_BITS) | row);
    Arrays.sort(hashAndRow);
    int first = 0;
    for (int end = 1; end <= rows; end++) {
      if (end == rows || ((hashAndRow[end] ^ hashAndRow[first]) & HASH_BITS) != 0) {
        if (end - first > 1) {
          requireDistinct(Arrays.stream(hashAndRow, first, end).mapToInt(both -> (int) both));
        }
        first = end;
      }
    }
  }

  private void requireDistinct(IntStream rows) {
    Set<List<Object>> seen = new HashSet<>();
    rows.mapToObj(this::keyOf)
        .forEach(
            key -> {
              if (!seen.add(key)) {
                throw new Refusal(
                    ("The source has several rows with the primary key %s, as Pinot stores it, and"
                            + " a look-up could find only one. Remove the duplicates from the"
                            + " source or leave them out with lakesync.filter, or choose"
                            + " primaryKeyColumns and types that tell the rows apart.")
                        .formatted(describe(key)));
              }
            });
  }

  private List<Object> keyOf(int row) {
    List<Object> key = new ArrayList<>(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).isNull(row)) {
        throw new Refusal(
            ("The source has a row whose primary key column \"%s\" is null, and look-ups would find"
                    + " it under the column's default value. Remove such rows from the source, or"
                    + " leave them out with IS NOT NULL in lakesync.filter.")
                .formatted(names.get(i)));
      }
      key.add(columns.get(i).getValue(row));
    }
    return key;
  }

  private static long hash(List<Object> key) {
    long hash = 0;
    for (Object value : key) {
      hash = (hash + value.hashCode()) * HASH_MULTIPLIER;
    }
    return hash;
  }

  private String describe(List<Object> key) {
    return IntStream.range(0, key.size())
        .mapToObj(i -> "\"%s\" = %s".formatted(names.get(i), literal(key.get(i))))
        .collect(Collectors.joining(" and "));
  }

  private static String literal(Object value) {
    return value instanceof String text
        ? "'" + StringUtils.abbreviate(text, CHARACTERS_SHOWN).replaceAll("\\p{Cc}", "?") + "'"
        : value.toString();
  }
}
