package io.lakesync.lake.hudi;

import io.lakesync.lake.common.RowBatches;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Joins a slice's logged changes with its base rows, in bounded memory. It takes every {@link #log}
 * call, then every {@link #base} call, then {@link #finish}. Keys that do not fit in memory go to
 * disk in groups, and each group is then merged in the same way.
 */
final class Merge implements Closeable {
  /** Leaves room for several merges at once, beside the segments that they feed. */
  static final long MEMORY_BYTES = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 16);

  private static final int SPILLS = 32;
  private static final int ENTRY_BYTES = 96;

  private final MergeRule rule;
  private final Path scratch;
  private final long memoryBytes;
  private final Consumer<@Nullable Object[]> sink;
  private final Map<Object, Change> changes = new LinkedHashMap<>();
  private final Map<Integer, Spill> spills = new HashMap<>();
  private int depth;
  private long bytes;

  Merge(MergeRule rule, Path scratch, long memoryBytes, Consumer<@Nullable Object[]> sink) {
    this.rule = rule;
    this.scratch = scratch;
    this.memoryBytes = memoryBytes;
    this.sink = sink;
  }

  void log(Object key, Change change) {
    Change earlier = changes.remove(key);
    Change merged = earlier == null ? change : rule.inLogs(earlier, change);
    bytes -= earlier == null ? 0 : size(key, earlier);
    long size = size(key, merged);
    boolean mayBeOnDisk = earlier == null && !spills.isEmpty();
    if (!mayBeOnDisk && (bytes + size <= memoryBytes || changes.isEmpty())) {
      changes.put(key, merged);
      bytes += size;
    } else {
      spills.computeIfAbsent(group(key), group -> new Spill(scratch)).addLogged(key, merged);
    }
  }

  void base(Object key, @Nullable Object[] row) {
    // As in Spark, a change by key reaches only the first of the rows that share the key.
    Change logged = changes.remove(key);
    Spill spill = spills.isEmpty() ? null : spills.get(group(key));
    if (logged != null) {
      emit(rule.onBase(new Change.Row(row), logged));
    } else if (spill != null) {
      spill.addBase(key, row);
    } else {
      sink.accept(row);
    }
  }

  void finish() throws IOException {
    changes.values().forEach(logged -> emit(rule.alone(logged)));
    changes.clear();
    for (Spill spill : spills.values()) {
      try (spill;
          Merge next = new Merge(rule, scratch, memoryBytes, sink)) {
        next.depth = depth + 1;
        spill.replay(next);
        next.finish();
      }
    }
  }

  @Override
  public void close() throws IOException {
    for (Spill spill : spills.values()) {
      spill.close();
    }
  }

  private void emit(Change outcome) {
    if (outcome instanceof Change.Row row) {
      sink.accept(
          Arrays.stream(row.values()).map(v -> v == Change.Gap.UNCHANGED ? null : v).toArray());
    }
  }

  /** Each depth groups the keys anew. */
  private int group(Object key) {
    return new SplittableRandom(((long) depth << Integer.SIZE) + key.hashCode()).nextInt(SPILLS);
  }

  private static long size(Object key, Change change) {
    List<?> values =
        change instanceof Change.Row row
            ? Arrays.asList(row.values())
            : ((Change.Deletion) change).order();
    return ENTRY_BYTES + RowBatches.heapBytes(key) + RowBatches.heapBytes(values);
  }
}
