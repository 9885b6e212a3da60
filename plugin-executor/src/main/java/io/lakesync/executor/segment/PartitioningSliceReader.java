package io.lakesync.executor.segment;

import io.lakesync.core.Hashes;
import io.lakesync.core.plan.SegmentBuildWeightTracker;
import io.lakesync.core.segment.StoredValueConverter;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.executor.rows.NumberedBatch;
import io.lakesync.executor.rows.RowPartitioner;
import io.lakesync.executor.values.ConvertedBatch;
import io.lakesync.executor.values.PinotBatchConverter;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.apache.pinot.spi.data.Schema;
import org.roaringbitmap.BitSetUtil;
import org.roaringbitmap.RoaringBitmap;

/**
 * Reads a spec's slices, converts their batches to Pinot's columns, and routes the rows to their
 * partitions. If the plan asks for row maps, the source must have a {@link
 * RowNumberColumnLakeTable} under its filter.
 */
public final class PartitioningSliceReader {
  private final LakeTable source;
  private final TaskPlan plan;
  private final SegmentSpec spec;
  private final PinotBatchConverter converter;
  private final RowPartitioner partitioner;

  /**
   * What one read found, over all partitions.
   *
   * @param slices empty unless the plan asks for row maps
   */
  public record Summary(List<SliceSummary> slices, SegmentBuildWeightTracker weigher) {}

  /**
   * What a row map needs of one slice, besides the rows of its own segment.
   *
   * @param file the hash of its file id
   * @param deleted the stored rows that the source has deleted
   * @param rowsKept how many rows it gave to all partitions together
   */
  public record SliceSummary(String file, RoaringBitmap deleted, int rowsKept) {}

  public PartitioningSliceReader(LakeTable source, TaskPlan plan, SegmentSpec spec)
      throws IOException {
    this.source = source;
    this.plan = plan;
    this.spec = spec;
    this.converter = new PinotBatchConverter(plan.recipe(), Schema.fromString(plan.schema()));
    this.partitioner = new RowPartitioner(plan.layout(), converter.converters());
  }

  public List<StoredValueConverter> converters() {
    return converter.converters();
  }

  /** The rows of one partition, read from the lake each time that they are gone through. */
  public SegmentRowSource only(int wanted) {
    return new SegmentRowSource(
        converters(),
        sink ->
            read(
                (rows, partition) -> {
                  if (partition == wanted) {
                    sink.accept(rows);
                  }
                }));
  }

  /**
   * Hands over all rows with their partition, from one thread at a time.
   *
   * @throws OverweightSegmentException if they are far more than the plan expected
   */
  public Summary read(ObjIntConsumer<NumberedBatch> sink) throws Exception {
    List<Field> fields = new ArrayList<>(converter.sources());
    if (plan.rowMaps()) {
      fields.add(RowNumberColumnLakeTable.ROW_NUMBER);
    }
    SegmentBuildWeightTracker weigher = new SegmentBuildWeightTracker(spec, plan.layout());
    List<SliceSink> slices = new ArrayList<>();
    new SliceReadAhead((slice, to) -> source.read(plan.snapshot(), slice, spec.part(), fields, to))
        .forEach(
            spec.slices(),
            slice -> {
              SliceSink next = new SliceSink(slices.size(), slice, weigher, sink);
              slices.add(next);
              return next;
            });
    if (weigher.isOverweight()) {
      throw new OverweightSegmentException(weigher, 1);
    }
    return new Summary(
        plan.rowMaps() ? slices.stream().map(SliceSink::summary).toList() : List.of(), weigher);
  }

  /** Takes the source's batches of one slice. */
  private final class SliceSink implements Consumer<Batch> {
    private final int position;
    private final Slice slice;
    private final SegmentBuildWeightTracker weigher;
    private final ObjIntConsumer<NumberedBatch> sink;
    private final RoaringBitmap deleted;
    private int rowsKept;

    SliceSink(
        int position,
        Slice slice,
        SegmentBuildWeightTracker weigher,
        ObjIntConsumer<NumberedBatch> sink) {
      this.position = position;
      this.slice = slice;
      this.weigher = weigher;
      this.sink = sink;
      this.deleted =
          plan.rowMaps() && slice.hasDeletes()
              ? BitSetUtil.bitmapOf(source.deletedRows(plan.snapshot(), slice, spec.part()))
              : new RoaringBitmap();
    }

    @Override
    public void accept(Batch batch) {
      converter.convert(
          batch,
          converted ->
              partitioner.split(
                  new NumberedBatch(position, converted.batch(), rowNumbers(batch, converted)),
                  this::pass));
    }

    SliceSummary summary() {
      return new SliceSummary(Hashes.ofFile(slice), deleted, rowsKept);
    }

    /** Overweight rows are only weighed, so that the next plan knows how to cut them. */
    private void pass(NumberedBatch rows, int partition) {
      rowsKept += rows.batch().rows();
      weigher.add(slice, partition, rows.batch());
      if (!weigher.isOverweight()) {
        sink.accept(rows, partition);
      }
    }

    private long[] rowNumbers(Batch read, ConvertedBatch converted) {
      if (!plan.rowMaps()) {
        return new long[0];
      }
      long[] ofSource = ((Vector.Longs) read.columns().get(read.columns().size() - 1)).values();
      long[] numbers = new long[converted.batch().rows()];
      Arrays.setAll(numbers, row -> ofSource[converted.sourceRow(row)]);
      return numbers;
    }
  }
}
