package io.lakesync.simulation;

import io.lakesync.core.Hashes;
import io.lakesync.core.mask.RowMap;
import io.lakesync.core.plan.SegmentBuildWeightTracker;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.lake.api.Slice;
import io.lakesync.testing.Unchecked;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.roaringbitmap.BitSetUtil;
import org.roaringbitmap.RoaringBitmap;

/** Builds a segment, and then stores its row map, records it and assigns it. */
final class BuiltSegmentUpload implements Upload {
  final SegmentContent content;

  private final PinotModel pinot;
  private final SegmentSpec spec;
  private final SegmentBuildWeightTracker weigher;
  private final Optional<byte[]> rowMap;
  private boolean rowMapDue;
  private boolean recorded;

  BuiltSegmentUpload(
      PinotModel pinot,
      SourceModel source,
      TaskPlan plan,
      SegmentSpec spec,
      SegmentBuildWeightTracker weigher) {
    this.weigher = weigher;
    this.pinot = pinot;
    this.spec = spec;
    List<Integer> stored = new ArrayList<>();
    List<RowMap.FileRows> files = new ArrayList<>();
    for (Slice slice : spec.slices()) {
      SourceFile file = source.fileOf(slice);
      List<Integer> rows = file.read(slice.rows(), spec.part());
      RoaringBitmap kept = new RoaringBitmap();
      for (int index = 0; index < rows.size(); index++) {
        int row = rows.get(index);
        if (SourceModel.isMirrored(row)
            && SourceModel.partitionOf(row, plan.layout().partitions()) == spec.partition()) {
          kept.add(index);
          stored.add(row);
        }
      }
      BitSet deleted = slice.hasDeletes() ? file.deletedRows(spec.part()) : new BitSet();
      files.add(new RowMap.FileRows(Hashes.ofFile(slice), BitSetUtil.bitmapOf(deleted), kept));
    }
    content =
        SegmentContent.built(
            plan.recipe().hash() + plan.layout().partitions() + plan.layout().sortedColumn(),
            stored);
    rowMapDue = plan.rowMaps() && !files.isEmpty();
    rowMap = rowMapDue ? Optional.of(Unchecked.get(new RowMap(files)::toBytes)) : Optional.empty();
  }

  @Override
  public boolean step() {
    if (rowMapDue) {
      pinot.rowMaps.put(spec.segment(), rowMap.orElseThrow());
      rowMapDue = false;
      return true;
    }
    if (recorded) {
      pinot.assign(spec.segment());
      return false;
    }
    recorded = pinot.record(spec.segment(), weigher.recordedIn(provenance()));
    return recorded;
  }

  @Override
  public boolean brings(String segment) {
    return spec.segment().equals(segment);
  }

  private Map<String, String> provenance() {
    if (rowMap.isEmpty()) {
      return spec.provenance();
    }
    Provenance.Data planned =
        (Provenance.Data) Provenance.fromMetadata(spec.provenance()).orElseThrow();
    return planned.withRowMap(Hashes.ofBytes(rowMap.get())).toMetadata();
  }
}
