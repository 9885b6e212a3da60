package io.lakesync.core.plan;

import io.lakesync.core.Hashes;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.lake.api.DataFileWithDeletesOrLogs;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * Finds the parts of a split file that a change has not touched, by a digest of each part's deleted
 * rows. Every part that is built records the digests of all, so the source is asked once for each
 * version of a file. It is never asked about deletes by key, which would mean reading data.
 */
public final class UnchangedPartFinder {
  /**
   * Each part takes the controller two reads of the source, so this many take a few minutes. The
   * files beyond it are rebuilt whole.
   */
  static final int MOST_PARTS_ASKED = 2000;

  private static final String NO_DELETES = digest(new BitSet());

  private final BiFunction<Slice, Part, BitSet> deletedRows;
  private final Map<String, Provenance.Data> segments;
  private final Map<SplitSlice, List<String>> known = new HashMap<>();

  private int partsAsked;

  private record SplitSlice(String hash, Part first) {}

  /** Takes the way to ask the source, and the existing segments by their names. */
  public UnchangedPartFinder(
      BiFunction<Slice, Part, BitSet> deletedRows, Map<String, Provenance.Data> segments) {
    this.deletedRows = deletedRows;
    this.segments = segments;
    for (Provenance.Data segment : segments.values()) {
      if (!segment.partDeletes().isEmpty()) {
        known.put(
            new SplitSlice(segment.slices().get(0), segment.part().withIndex(0)),
            segment.partDeletes());
      }
    }
  }

  /**
   * The existing segments, in which each untouched part names its file's present slice.
   *
   * @param notWorthAsking the segments for whose sake the source is not to be read
   */
  public Map<String, Provenance.Data> segmentsAsOf(List<Slice> slices, Set<String> notWorthAsking) {
    Map<String, Slice> splitFiles = new HashMap<>();
    if (segments.values().stream().anyMatch(segment -> segment.part().count() > 1)) {
      slices.stream()
          .filter(Slice::splittable)
          .forEach(slice -> splitFiles.put(Hashes.ofFile(slice), slice));
    }
    Map<String, Provenance.Data> updated = new LinkedHashMap<>(segments);
    updated.replaceAll(
        (name, segment) -> {
          Slice slice = splitFiles.get(segment.files().get(0));
          return slice == null || segment.slices().contains(Hashes.ofSlice(slice))
              ? segment
              : ifUntouched(segment, slice, !notWorthAsking.contains(name));
        });
    return updated;
  }

  /** The digests to record in a part of this slice. Empty if they are unknown, or not needed. */
  List<String> toRecord(Slice slice, Part any, boolean mayAsk) {
    return slice.hasDeletes() && any.count() > 1 ? of(slice, any, mayAsk) : List.of();
  }

  private Provenance.Data ifUntouched(Provenance.Data segment, Slice slice, boolean mayAsk) {
    Part part = segment.part();
    boolean hadNoDeletes = segment.files().equals(segment.slices());
    if (part.count() == 1 || (segment.partDeletes().isEmpty() && !hadNoDeletes)) {
      return segment;
    }
    String before = hadNoDeletes ? NO_DELETES : segment.partDeletes().get(part.index());
    List<String> now = of(slice, part, mayAsk);
    return !now.isEmpty() && now.get(part.index()).equals(before)
        ? segment.showing(List.of(slice), now)
        : segment;
  }

  private List<String> of(Slice slice, Part any, boolean mayAsk) {
    int parts = any.count();
    DataFileWithDeletesOrLogs changes = slice.changes();
    if (changes == null) {
      return Collections.nCopies(parts, NO_DELETES);
    }
    SplitSlice key = new SplitSlice(Hashes.ofSlice(slice), any.withIndex(0));
    if (!mayAsk
        || changes.kind() != DataFileWithDeletesOrLogs.Kind.POSITION_DELETES
        || known.containsKey(key)
        || partsAsked + parts > MOST_PARTS_ASKED) {
      return known.getOrDefault(key, List.of());
    }
    partsAsked += parts;
    return known.computeIfAbsent(
        key,
        unknown ->
            IntStream.range(0, parts)
                .mapToObj(index -> digest(deletedRows.apply(slice, any.withIndex(index))))
                .toList());
  }

  private static String digest(BitSet deleted) {
    return Hashes.ofBytes(deleted.toByteArray());
  }
}
