package io.lakesync.cli.tuning;

import io.lakesync.lake.api.Bounds;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What some rows, and the statistics of some files, show about one column of the source. */
final class SampledColumn {
  /** Fewer values say too little about the rest. */
  private static final int MIN_VALUES = 100;

  private static final int MIN_FILES = 3;
  private static final long FIRST_PRUNABLE_DAY = LocalDate.of(1971, 1, 1).toEpochDay();
  private static final long LAST_PRUNABLE_DAY = LocalDate.of(2070, 12, 31).toEpochDay();

  /** The least and the greatest value of one file. Times are in seconds. */
  private record Range(long min, long max) {}

  private final Set<Integer> hashes = new HashSet<>();
  private final List<Range> fileRanges = new ArrayList<>();
  private int values;
  private boolean nulls;
  private boolean unprunableTimes;

  void addValue(@Nullable Object value) {
    if (value == null) {
      nulls = true;
      return;
    }
    values++;
    hashes.add(value.hashCode());
    unprunableTimes |= isUnprunableTime(value);
  }

  void addFile(Bounds bounds) {
    nulls |= bounds.nulls() && !bounds.equals(Bounds.UNKNOWN);
    unprunableTimes |= isUnprunableTime(bounds.min()) || isUnprunableTime(bounds.max());
    asNumber(bounds.min())
        .flatMap(min -> asNumber(bounds.max()).map(max -> new Range(min, max)))
        .ifPresent(fileRanges::add);
  }

  boolean hasNulls() {
    return nulls;
  }

  boolean isNearlyUnique() {
    return values >= MIN_VALUES && hashes.size() >= values * 0.98;
  }

  /** Whether it has enough different values for an order of them to mean something. */
  boolean varies() {
    return values >= MIN_VALUES && hashes.size() >= 10;
  }

  /** Whether every value that was seen is a time that Pinot's time pruner can handle. */
  boolean suitsTimePruner() {
    return values > 0 && !nulls && !unprunableTimes;
  }

  /** Whether each file has one value, as when the source is partitioned by the column. */
  boolean isConstantInEachFile() {
    return !fileRanges.isEmpty() && fileRanges.stream().allMatch(file -> file.min() == file.max());
  }

  /** Whether the source keeps rows with near values together: a file spans a small part of all. */
  boolean ordersTheFiles() {
    if (fileRanges.size() < MIN_FILES) {
      return false;
    }
    double least = fileRanges.stream().min(Comparator.comparing(Range::min)).orElseThrow().min();
    double most = fileRanges.stream().max(Comparator.comparing(Range::max)).orElseThrow().max();
    double span =
        fileRanges.stream().mapToDouble(f -> (double) f.max() - f.min()).average().orElseThrow();
    return span < (most - least) * 0.4;
  }

  private static boolean isUnprunableTime(@Nullable Object value) {
    return (value instanceof Instant || value instanceof LocalDate)
        && asNumber(value)
            .map(seconds -> Math.floorDiv(seconds, 86_400))
            .filter(day -> day < FIRST_PRUNABLE_DAY || day > LAST_PRUNABLE_DAY)
            .isPresent();
  }

  private static Optional<Long> asNumber(@Nullable Object value) {
    if (value instanceof LocalDate date) {
      return Optional.of(date.atStartOfDay().toEpochSecond(ZoneOffset.UTC));
    }
    if (value instanceof Instant time) {
      return Optional.of(time.getEpochSecond());
    }
    return value instanceof Number number ? Optional.of(number.longValue()) : Optional.empty();
  }
}
