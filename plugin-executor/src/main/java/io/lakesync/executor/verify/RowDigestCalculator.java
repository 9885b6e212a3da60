package io.lakesync.executor.verify;

import io.lakesync.core.mask.MaskFile;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.segment.StoredValueConverter;
import io.lakesync.core.wire.verify.VerificationTaskPlan;
import io.lakesync.executor.rows.RowPartitioner;
import io.lakesync.executor.rows.StoredValueFunctionEvaluator;
import io.lakesync.executor.values.PinotBatchConverter;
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
import java.util.stream.Stream;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.ReadMode;
import org.roaringbitmap.RoaringBitmap;

/** Computes the digest of the rows in a segment, and of the rows that the source has for it. */
final class RowDigestCalculator {
  private final LakeTable source;
  private final Snapshot snapshot;
  private final PinotBatchConverter converter;
  private final RowPartitioner partitioner;
  private final CellHasher hasher;
  private final List<StoredValueFunctionEvaluator> sourceHashes = new ArrayList<>();

  RowDigestCalculator(LakeTable source, VerificationTaskPlan plan) throws IOException {
    this.source = source;
    this.snapshot = plan.snapshot();
    this.converter = new PinotBatchConverter(plan.recipe(), Schema.fromString(plan.schema()));
    List<StoredValueConverter> columns = converter.converters();
    this.partitioner = new RowPartitioner(plan.layout(), columns);
    this.hasher =
        new CellHasher(columns.stream().map(StoredValueConverter::column).toList(), plan.recipe());
    for (StoredValueConverter column : columns) {
      int position = sourceHashes.size();
      sourceHashes.add(
          new StoredValueFunctionEvaluator(
              column,
              value ->
                  hasher.hash(
                      position, value != null ? value : column.nullValue(), value == null)));
    }
  }

  RowSetDigest empty() {
    return new RowSetDigest(hasher.columns().size());
  }

  List<String> names(IntStream columns) {
    return columns.mapToObj(i -> hasher.columns().get(i).name()).toList();
  }

  /**
   * For each partition, the digest of the slices as the format's own library reads them. It knows
   * no halves, so a stored half is the whole less the logged half. The two segments then match only
   * if together they have the library's rows.
   */
  List<RowSetDigest> byLibrary(List<Slice> slices) {
    List<RowSetDigest> digests = emptyPartitions();
    for (Slice slice : slices) {
      switch (slice.rows()) {
        case ALL -> source.readByLibrary(snapshot, slice, converter.sources(), into(digests));
        case LOGGED -> source.read(snapshot, slice, Part.WHOLE, converter.sources(), into(digests));
        case STORED -> {
          Slice whole = slice.withRows(Slice.Rows.ALL);
          source.readByLibrary(snapshot, whole, converter.sources(), into(digests));
          List<RowSetDigest> logged =
              byOwnReader(List.of(slice.withRows(Slice.Rows.LOGGED)), Part.WHOLE);
          IntStream.range(0, digests.size()).forEach(i -> digests.get(i).subtract(logged.get(i)));
        }
      }
    }
    return digests;
  }

  /** For each partition, the digest of the rows that a build of this part would read. */
  List<RowSetDigest> byOwnReader(List<Slice> slices, Part part) {
    List<RowSetDigest> digests = emptyPartitions();
    slices.forEach(slice -> source.read(snapshot, slice, part, converter.sources(), into(digests)));
    return digests;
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

  private List<RowSetDigest> emptyPartitions() {
    return Stream.generate(this::empty).limit(partitioner.count()).toList();
  }

  private Consumer<Batch> into(List<RowSetDigest> partitions) {
    return batch -> converter.convert(batch, converted -> add(converted.batch(), partitions));
  }

  private void add(Batch batch, List<RowSetDigest> partitions) {
    long[] hashes = new long[sourceHashes.size()];
    for (int row = 0; row < batch.rows(); row++) {
      for (int i = 0; i < hashes.length; i++) {
        hashes[i] = sourceHashes.get(i).at(batch.columns().get(i), row);
      }
      partitions.get(partitioner.partitionOf(batch, row)).add(hashes);
    }
  }
}
