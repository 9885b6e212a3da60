package io.lakesync.lake.hudi.merging;

import io.lakesync.lake.common.RowBatcher;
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
 * Merges a file slice's log records with its base rows, in bounded memory. Call {@link #addLogged}
 * for every log record, then {@link #addBase} for every base row, then {@link #finish}.
 *
 * <p>Keys that do not fit in memory are hashed into spill files, and each file is then merged in
 * the same way.
 */
public final class SpillingLogMerger implements Closeable {
  /** Small enough for several merges to run at once, beside the segments that are being built. */
  public static final long MEMORY_BYTES = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 16);

  private static final int SPILLS = 32;
  private static final int ENTRY_BYTES = 96;

  private final MergeRule rule;
  private final Path scratch;
  private final long memoryBytes;
  private final Consumer<@Nullable Object[]> sink;
  private final Map<Object, RecordChange> changes = new LinkedHashMap<>();
  private final Map<Integer, MergeSpillFile> spills = new HashMap<>();
  private int depth;
  private long bytes;

  public SpillingLogMerger(
      MergeRule rule, Path scratch, long memoryBytes, Consumer<@Nullable Object[]> sink) {
    this.rule = rule;
    this.scratch = scratch;
    this.memoryBytes = memoryBytes;
    this.sink = sink;
  }

  public void addLogged(Object key, RecordChange change) {
    RecordChange earlier = changes.remove(key);
    RecordChange merged = earlier == null ? change : rule.mergeLogged(earlier, change);
    bytes -= earlier == null ? 0 : size(key, earlier);
    long size = size(key, merged);
    boolean mayBeOnDisk = earlier == null && !spills.isEmpty();
    if (!mayBeOnDisk && (bytes + size <= memoryBytes || changes.isEmpty())) {
      changes.put(key, merged);
      bytes += size;
    } else {
      spills
          .computeIfAbsent(spillIndex(key), group -> new MergeSpillFile(scratch))
          .addLogged(key, merged);
    }
  }

  public void addBase(Object key, @Nullable Object[] row) {
    // As in Spark, if several base rows share a key, a change by key applies only to the first.
    RecordChange logged = changes.remove(key);
    MergeSpillFile spill = spills.isEmpty() ? null : spills.get(spillIndex(key));
    if (logged != null) {
      emit(rule.mergeWithBase(new RecordChange.Row(row), logged));
    } else if (spill != null) {
      spill.addBase(key, row);
    } else {
      sink.accept(row);
    }
  }

  public void finish() throws IOException {
    changes.values().forEach(logged -> emit(rule.withoutBase(logged)));
    changes.clear();
    for (MergeSpillFile spill : spills.values()) {
      try (spill;
          SpillingLogMerger next = new SpillingLogMerger(rule, scratch, memoryBytes, sink)) {
        next.depth = depth + 1;
        spill.replay(next);
        next.finish();
      }
    }
  }

  @Override
  public void close() throws IOException {
    for (MergeSpillFile spill : spills.values()) {
      spill.close();
    }
  }

  private void emit(RecordChange outcome) {
    if (outcome instanceof RecordChange.Row row) {
      sink.accept(
          Arrays.stream(row.values())
              .map(v -> v == RecordChange.Placeholder.UNCHANGED ? null : v)
              .toArray());
    }
  }

  /**
   * The spill file for a key. The hash differs at each depth, so that a file that is still too
   * large gets divided further.
   */
  private int spillIndex(Object key) {
    return new SplittableRandom(((long) depth << Integer.SIZE) + key.hashCode()).nextInt(SPILLS);
  }

  private static long size(Object key, RecordChange change) {
    List<?> values =
        change instanceof RecordChange.Row row
            ? Arrays.asList(row.values())
            : ((RecordChange.Deletion) change).order();
    return ENTRY_BYTES + RowBatcher.heapBytes(key) + RowBatcher.heapBytes(values);
  }
}
