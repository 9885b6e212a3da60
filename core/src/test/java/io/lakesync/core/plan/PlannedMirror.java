package io.lakesync.core.plan;

import io.lakesync.core.Hashes;
import io.lakesync.core.plan.provenance.FileWeights;
import io.lakesync.core.plan.provenance.LiveRowShares;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.wire.MaskedSegmentSpec;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.lake.api.DataFileWithDeletesOrLogs;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** A mirror's segments as successive plans leave them, and a source that has only their deletes. */
final class PlannedMirror {
  static final long TARGET = 1000;
  static final int ROW_GROUPS = 4;
  static final int ROWS_PER_GROUP = 100;
  static final Duration ERASE_WITHIN = Duration.ofHours(8);

  final Map<String, Provenance.Data> segments = new LinkedHashMap<>();

  /** The ids of the slices whose deletes a planner has read, once for each part. */
  final List<String> asked = new ArrayList<>();

  boolean masks;
  long now;
  int partitions = 1;

  private final Map<String, int[]> deletedBySlice = new HashMap<>();
  private long swaps;

  PlannedMirror(boolean masks) {
    this.masks = masks;
  }

  static Slice file(String id, long bytes) {
    return new Slice(id, "", bytes, true, id);
  }

  static List<Slice> files(int count, long bytes) {
    return IntStream.range(0, count).mapToObj(i -> file("f" + i, bytes)).toList();
  }

  /** The file with changes that delete the rows at these positions. */
  Slice changed(Slice file, DataFileWithDeletesOrLogs.Kind kind, int... positions) {
    String id = file.id() + Arrays.toString(positions);
    deletedBySlice.put(id, positions);
    boolean logs = kind == DataFileWithDeletesOrLogs.Kind.LOG_RECORDS;
    DataFileWithDeletesOrLogs changes =
        new DataFileWithDeletesOrLogs(kind, file.id(), file.bytes(), true);
    long bytes = file.bytes() + (logs ? positions.length : 0);
    return new Slice(id, "", bytes, !logs, id, changes, Slice.Rows.ALL);
  }

  Slice deleting(Slice file, int... positions) {
    return changed(file, DataFileWithDeletesOrLogs.Kind.POSITION_DELETES, positions);
  }

  Plan sync(Slice... slices) {
    return sync(List.of(slices));
  }

  /** Plans a swap and carries it out. Each new mask hides one row in a hundred. */
  Plan sync(List<Slice> slices) {
    Plan plan = plan(slices);
    segments.keySet().retainAll(plan.keep());
    segments.putAll(made(plan));
    return plan;
  }

  Plan plan(List<Slice> slices) {
    Set<String> maskable = new HashSet<>(segments.keySet());
    maskable.removeIf(name -> segments.get(name).rowMap().isEmpty());
    MaskPlanningInputs policy =
        masks
            ? new MaskPlanningInputs(
                true,
                maskable,
                LiveRowShares.recordedBy(segments.values()),
                new CompactionRule(ERASE_WITHIN, now))
            : MaskPlanningInputs.OFF;
    String swap = "%014d".formatted(swaps++);
    SourceFileProbe source =
        new SourceFileProbe(TestPlanner::ordinarySize, slice -> ROW_GROUPS, this::deletedRows);
    return new SegmentPlanner(
            swap, TestPlanner.version(partitions), TARGET, source, FileWeights.NONE, policy)
        .plan(slices, new LinkedHashMap<>(segments));
  }

  /** The segments that a plan's tasks make. */
  Map<String, Provenance.Data> made(Plan plan) {
    Map<String, Provenance.Data> made = new LinkedHashMap<>();
    for (SegmentSpec spec :
        plan.builds().stream().flatMap(read -> read.segments().stream()).toList()) {
      made.put(spec.segment(), TestPlanner.provenance(spec).withRowMap(masks ? "map" : ""));
    }
    for (MaskedSegmentSpec spec : plan.masks()) {
      Provenance.Data planned =
          (Provenance.Data) Provenance.fromMetadata(spec.provenance()).orElseThrow();
      made.put(spec.segment(), planned.masking(1, 100, now));
    }
    return made;
  }

  /** The positions of a file's rows that a part holds. */
  private static IntStream positions(Part part) {
    int rows = ROW_GROUPS * ROWS_PER_GROUP;
    return part.cut() == Part.Cut.ROWS
        ? IntStream.range((int) part.firstRow(rows), (int) part.endRow(rows))
        : IntStream.range(0, rows).filter(row -> part.holds(row / ROWS_PER_GROUP, ROW_GROUPS));
  }

  /** The first segment that shows this slice. */
  String holderOf(Slice slice) {
    return segments.keySet().stream()
        .filter(name -> segments.get(name).slices().contains(Hashes.ofSlice(slice)))
        .findFirst()
        .orElseThrow();
  }

  static List<Slice> built(Plan plan) {
    return plan.builds().stream().flatMap(spec -> spec.slices().stream()).toList();
  }

  private BitSet deletedRows(Slice slice, Part part) {
    asked.add(slice.id());
    List<Integer> held = positions(part).boxed().toList();
    BitSet rows = new BitSet();
    IntStream.of(deletedBySlice.get(slice.id()))
        .map(held::indexOf)
        .filter(row -> row >= 0)
        .forEach(rows::set);
    return rows;
  }
}
