package io.lakesync.simulation;

import io.lakesync.core.Hashes;
import io.lakesync.core.mask.RowMap;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.wire.MaskedSegmentSpec;
import io.lakesync.lake.api.Slice;
import io.lakesync.testing.Unchecked;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.roaringbitmap.BitSetUtil;
import org.roaringbitmap.RoaringBitmap;

/**
 * Takes the steps of the controller's {@code MaskedSegmentAndRowMapPublisher}, with the real row
 * maps.
 */
final class MaskPublisherModel {
  private final PinotModel pinot;
  private final SourceModel source;
  private final Map<String, SegmentContent> contents;
  private final Set<Safeguard> removed;
  private final Map<String, Set<String>> unmaskableBySwap = new HashMap<>();

  MaskPublisherModel(
      PinotModel pinot,
      SourceModel source,
      Map<String, SegmentContent> contents,
      Set<Safeguard> removed) {
    this.pinot = pinot;
    this.source = source;
    this.contents = contents;
    this.removed = removed;
  }

  Set<String> unmaskableBases(String swap) {
    return removed.contains(Safeguard.UNMASKABLE_BASES)
        ? Set.of()
        : unmaskableBySwap.getOrDefault(swap, Set.of());
  }

  int swapsWithUnmaskableBases() {
    return unmaskableBySwap.size();
  }

  Upload publish(String swap, List<MaskedSegmentSpec> masks) {
    return new Batch(swap, masks);
  }

  /** Makes each mask, stores it and records it, and then assigns all in one write. */
  private final class Batch implements Upload {
    private final String swap;
    private final List<MaskedSegmentSpec> masks;
    private final Deque<Runnable> steps = new ArrayDeque<>();
    private final Map<String, String> replacedByMade = new TreeMap<>();

    Batch(String swap, List<MaskedSegmentSpec> masks) {
      this.swap = swap;
      this.masks = masks;
      masks.forEach(spec -> steps.add(() -> make(spec)));
      steps.add(() -> pinot.assignBeside(replacedByMade));
    }

    @Override
    public boolean step() {
      steps.remove().run();
      return !steps.isEmpty();
    }

    @Override
    public boolean brings(String segment) {
      return masks.stream().anyMatch(spec -> spec.segment().equals(segment));
    }

    private void make(MaskedSegmentSpec spec) {
      if (pinot.metadata.containsKey(spec.segment())) {
        replacedByMade.put(spec.segment(), spec.replaces());
        return;
      }
      Provenance.Data planned = planned(spec);
      Optional<RowMap> rowMap = rowMapFor(spec, planned);
      RoaringBitmap mask = rowMap.flatMap(rows -> mask(spec, planned, rows)).orElse(null);
      if (mask == null) {
        unmaskableBySwap
            .computeIfAbsent(swap, id -> new HashSet<>())
            .add(SegmentNames.baseOf(spec.replaces()));
        return;
      }
      replacedByMade.put(spec.segment(), spec.replaces());
      steps.push(() -> record(spec, planned, mask, rowMap.orElseThrow().rows()));
      steps.push(() -> pinot.deepStore.add(spec.segment()));
    }
  }

  private void record(
      MaskedSegmentSpec spec, Provenance.Data planned, RoaringBitmap mask, int baseRows) {
    Provenance.Data masked = planned.masking(mask.getCardinality(), baseRows, pinot.now);
    if (pinot.recordBackdated(spec.segment(), masked.toMetadata())) {
      contents.put(spec.segment(), contents.get(spec.replaces()).withMask(mask, pinot.now));
    }
  }

  private Provenance.Data planned(MaskedSegmentSpec spec) {
    Map<String, String> metadata = new HashMap<>(spec.provenance());
    if (removed.contains(Safeguard.FIRST_MASK_TIME)) {
      metadata.remove("lakesync.maskedRows");
    }
    return (Provenance.Data) Provenance.fromMetadata(metadata).orElseThrow();
  }

  /** Empty if the row map, or what the publisher reads of the replaced segment, is gone. */
  private Optional<RowMap> rowMapFor(MaskedSegmentSpec spec, Provenance.Data planned) {
    String replaced = spec.replaces();
    return Optional.ofNullable(pinot.rowMaps.get(SegmentNames.baseOf(replaced)))
        .filter(bytes -> Hashes.ofBytes(bytes).equals(planned.rowMap()))
        .filter(bytes -> pinot.metadata.containsKey(replaced))
        .filter(bytes -> !SegmentNames.isMasked(replaced) || pinot.deepStore.contains(replaced))
        .map(bytes -> Unchecked.get(() -> RowMap.fromBytes(bytes)));
  }

  private Optional<RoaringBitmap> mask(
      MaskedSegmentSpec spec, Provenance.Data planned, RowMap rowMap) {
    Map<String, RoaringBitmap> deleted = new HashMap<>();
    for (Slice slice : spec.changed()) {
      BitSet rows =
          slice.hasDeletes() ? source.fileOf(slice).deletedRows(spec.part()) : new BitSet();
      deleted.put(Hashes.ofFile(slice), BitSetUtil.bitmapOf(rows));
    }
    if (removed.contains(Safeguard.RETURNED_ROWS)) {
      for (RowMap.FileRows file : rowMap.files()) {
        deleted.computeIfPresent(file.file(), (hash, now) -> RoaringBitmap.or(now, file.deleted()));
      }
    }
    RoaringBitmap earlier =
        removed.contains(Safeguard.EARLIER_MASK)
            ? new RoaringBitmap()
            : contents.get(spec.replaces()).mask();
    return rowMap.mask(Set.copyOf(planned.files()), deleted, earlier);
  }
}
