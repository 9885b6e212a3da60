package io.lakesync.executor.verify;

import io.lakesync.core.mask.MaskFile;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.wire.verify.VerificationTaskPlan;
import io.lakesync.executor.values.PinotRowConverter;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.ReadMode;
import org.roaringbitmap.RoaringBitmap;

/** Computes the digest of the rows in a segment, and of the rows that the source has for it. */
final class RowDigestCalculator {
  private final LakeTable source;
  private final Snapshot snapshot;
  private final PinotRowConverter rows;
  private final CellHasher hasher;

  RowDigestCalculator(LakeTable source, VerificationTaskPlan plan) throws IOException {
    this.source = source;
    this.snapshot = plan.snapshot();
    this.rows = new PinotRowConverter(plan.recipe(), Schema.fromString(plan.schema()));
    this.hasher = new CellHasher(rows.columns(), plan.recipe());
  }

  RowSetDigest empty() {
    return new RowSetDigest(hasher.columns().size());
  }

  List<String> names(IntStream columns) {
    return columns.mapToObj(i -> hasher.columns().get(i).name()).toList();
  }

  /**
   * The digest of the slices as the format's own library reads them. It knows no halves, so a
   * stored half is the whole less the logged half. The two segments then match only if together
   * they have the library's rows.
   */
  RowSetDigest byLibrary(List<Slice> slices) {
    RowSetDigest digest = empty();
    for (Slice slice : slices) {
      switch (slice.rows()) {
        case ALL -> source.readByLibrary(snapshot, slice, rows.sources(), into(digest));
        case LOGGED -> digest.add(byOwnReader(List.of(slice), Part.WHOLE));
        case STORED -> {
          digest.add(byLibrary(List.of(slice.withRows(Slice.Rows.ALL))));
          digest.subtract(byOwnReader(List.of(slice.withRows(Slice.Rows.LOGGED)), Part.WHOLE));
        }
      }
    }
    return digest;
  }

  /** The digest of the rows that a build of this part would read. */
  RowSetDigest byOwnReader(List<Slice> slices, Part part) {
    RowSetDigest digest = empty();
    slices.forEach(slice -> source.read(snapshot, slice, part, rows.sources(), into(digest)));
    return digest;
  }

  /** The digest of the rows that queries see in a server's copy of a segment. */
  RowSetDigest ofSegment(String name, Path folder) throws Exception {
    RoaringBitmap masked =
        SegmentNames.isMasked(name) ? MaskFile.readDocuments(folder) : new RoaringBitmap();
    IndexSegment segment = ImmutableSegmentLoader.load(folder.toFile(), ReadMode.mmap);
    List<SegmentColumnReader> columns = new ArrayList<>();
    try {
      int count = segment.getSegmentMetadata().getTotalDocs();
      // An empty segment has no indexes to open.
      if (count > 0) {
        hasher
            .columns()
            .forEach(column -> columns.add(new SegmentColumnReader(segment, column.name())));
      }
      RowSetDigest digest = empty();
      long[] hashes = new long[columns.size()];
      for (int row = 0; row < count; row++) {
        if (masked.contains(row)) {
          continue;
        }
        for (int i = 0; i < hashes.length; i++) {
          hashes[i] = hasher.hash(i, columns.get(i).value(row), columns.get(i).isNull(row));
        }
        digest.add(hashes);
      }
      return digest;
    } finally {
      for (SegmentColumnReader column : columns) {
        column.close();
      }
      segment.destroy();
    }
  }

  private Consumer<Batch> into(RowSetDigest digest) {
    long[] hashes = new long[hasher.columns().size()];
    return batch ->
        rows.convert(
            batch,
            row -> {
              for (int i = 0; i < hashes.length; i++) {
                Object value = row[i];
                hashes[i] =
                    hasher.hash(i, value != null ? value : rows.nullValue(i), value == null);
              }
              digest.add(hashes);
            });
  }
}
