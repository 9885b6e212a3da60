package io.lakesync.executor.segment;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.segment.NanNulAndLongValueTracker;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.executor.values.PinotRowConverter;
import io.lakesync.executor.work.HeapBudget;
import io.lakesync.lake.api.LakeTable;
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
  private final PinotRowConverter stored;

  public RowSegmentBuilder(SharedSegmentBuildSteps context) {
    this.context = context;
    this.stored = new PinotRowConverter(context.recipe(), context.schema());
  }

  /** Builds in an empty folder, and returns the segment's. */
  public Path build(LakeTable source, SegmentSpec spec, Path folder) throws Exception {
    List<PinotColumn> columns = stored.columns();
    int time =
        columns.stream().map(PinotColumn::name).toList().indexOf(context.recipe().time().name());
    SegmentTimeRange range = time < 0 ? null : context.newTimeRange();
    NanNulAndLongValueTracker hazards = new NanNulAndLongValueTracker(columns);
    OptionalInt key = context.sortedColumn(columns);
    Comparator<@Nullable Object[]> rowOrder =
        key.isEmpty()
            ? null
            : SortingRowSpool.byColumn(key.getAsInt(), stored.nullValue(key.getAsInt()));
    boolean numbered = rowOrder != null && context.rowMap().needsSortOrder();
    List<PinotColumn> spooled =
        numbered ? Stream.concat(columns.stream(), Stream.of(ROW_NUMBER)).toList() : columns;
    AtomicInteger rowsKept = new AtomicInteger();
    Path segment = folder.resolve(spec.segment());
    try (SortingRowSpool spool =
        new SortingRowSpool(folder, spooled, rowOrder, SortingRowSpool.RUN_BYTES)) {
      Consumer<@Nullable Object[]> keep =
          row -> {
            spool.add(numbered ? withNumber(row, rowsKept.getAndIncrement()) : row);
            for (int i = 0; i < row.length; i++) {
              hazards.add(i, row[i] != null ? row[i] : stored.nullValue(i));
            }
            if (range != null) {
              range.add(row[time]);
            }
          };
      context.read(source, spec, stored.sources(), batch -> stored.convert(batch, keep));
      spool.finish();
      SegmentGeneratorConfig config = context.config(spec, folder, hazards);
      if (range != null) {
        range.applyTo(config);
      }
      try (RowSpoolRecordReader rows = new RowSpoolRecordReader(spool, stored)) {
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
