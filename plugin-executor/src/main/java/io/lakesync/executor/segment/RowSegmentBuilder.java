package io.lakesync.executor.segment;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.segment.NanNulAndLongValueTracker;
import io.lakesync.core.segment.StoredValueConverter;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.executor.work.HeapBudget;
import io.lakesync.lake.api.Batch;
import io.lakesync.pinot.adapter.PinotAdapter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.jspecify.annotations.Nullable;

/** Builds one segment with Pinot's row builder, sorted by the table's {@code sortedColumn}. */
public final class RowSegmentBuilder {
  /** Goes through the sort with each row, to show where that has moved it. */
  private static final PinotColumn ROW_NUMBER =
      new PinotColumn("", PinotType.INT, false, 0, "", "0", PinotColumn.Overflow.TRIM_LENGTH, true);

  private final SharedSegmentBuildSteps context;

  public RowSegmentBuilder(SharedSegmentBuildSteps context) {
    this.context = context;
  }

  /**
   * Builds in an empty folder, and returns the segment's.
   *
   * @throws OverweightSegmentException if the rows need too much heap, and can be cut smaller
   */
  public Path build(BatchStream batches, SegmentSpec spec, Path folder) throws Exception {
    List<StoredValueConverter> converters = batches.converters();
    List<PinotColumn> columns = converters.stream().map(StoredValueConverter::column).toList();
    int time =
        columns.stream().map(PinotColumn::name).toList().indexOf(context.recipe().time().name());
    SegmentTimeRange range = time < 0 ? null : context.newTimeRange();
    NanNulAndLongValueTracker hazards = new NanNulAndLongValueTracker(columns);
    OptionalInt key = context.sortedColumn(columns);
    Comparator<@Nullable Object[]> rowOrder =
        key.isEmpty()
            ? null
            : SortingRowSpool.byColumn(key.getAsInt(), converters.get(key.getAsInt()).nullValue());
    boolean numbered = rowOrder != null && context.rowMap().needsSortOrder();
    List<PinotColumn> spooled =
        numbered ? Stream.concat(columns.stream(), Stream.of(ROW_NUMBER)).toList() : columns;
    RowBuilderHeapEstimator heap = new RowBuilderHeapEstimator(columns.size());
    AtomicInteger rowsKept = new AtomicInteger();
    Path segment = folder.resolve(spec.segment());
    try (SortingRowSpool spool =
        new SortingRowSpool(folder, spooled, rowOrder, SortingRowSpool.RUN_BYTES)) {
      Consumer<@Nullable Object[]> keep =
          row -> {
            int number = rowsKept.getAndIncrement();
            spool.add(numbered ? withNumber(row, number) : row);
            for (int i = 0; i < row.length; i++) {
              hazards.add(i, row[i] != null ? row[i] : converters.get(i).nullValue());
              heap.add(i, row[i]);
            }
            if (range != null) {
              range.add(row[time]);
            }
          };
      batches.forEach(batch -> forEachRow(batch, converters, keep));
      context.requireCutInto(
          Math.min(HeapBudget.ROW_BUILDING.piecesFor(heap.bytes()), rowsKept.get()));
      spool.finish();
      SegmentGeneratorConfig config = context.config(spec, folder, hazards);
      if (range != null) {
        range.applyTo(config);
      }
      try (RowSpoolRecordReader rows = new RowSpoolRecordReader(spool, converters)) {
        HeapBudget.ROW_BUILDING.alone(
            FileUtils.sizeOfDirectory(folder.toFile()),
            () -> {
              DictionaryValueLogSuppressor.around(
                  PinotAdapter.current().untransformedDriver(config, rows)::build);
              return folder;
            });
      }
      context
          .rowMap()
          .writeSortOrder(segment, numbered ? sink -> forEachNumber(spool, sink) : null);
    }
    return context.finish(segment, hazards);
  }

  /** Hands over each row's stored values, in one reused array. */
  private static void forEachRow(
      Batch batch, List<StoredValueConverter> converters, Consumer<@Nullable Object[]> sink) {
    @Nullable Object[] row = new Object[converters.size()];
    for (int index = 0; index < batch.rows(); index++) {
      for (int i = 0; i < row.length; i++) {
        StoredValueConverter converter = converters.get(i);
        row[i] = converter.apply(batch.columns().get(i).get(index, converter.source().type()));
      }
      sink.accept(row);
    }
  }

  private static @Nullable Object[] withNumber(@Nullable Object[] row, int number) {
    @Nullable Object[] longer = Arrays.copyOf(row, row.length + 1);
    longer[row.length] = number;
    return longer;
  }

  private static void forEachNumber(SortingRowSpool spool, IntConsumer sink) throws IOException {
    try (SortingRowSpool.Pass rows = spool.new Pass()) {
      while (rows.hasNext()) {
        rows.next(row -> sink.accept((Integer) Objects.requireNonNull(row[row.length - 1])));
      }
    }
  }
}
