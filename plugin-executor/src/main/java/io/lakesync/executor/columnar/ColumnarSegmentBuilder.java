package io.lakesync.executor.columnar;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.segment.ColumnSpoolFile;
import io.lakesync.core.segment.NanNulAndLongValueTracker;
import io.lakesync.core.segment.ScratchMemory;
import io.lakesync.core.segment.SegmentFilesWriter;
import io.lakesync.core.segment.SegmentPropertiesFileWriter;
import io.lakesync.core.segment.SpoolingColumnEncoder;
import io.lakesync.core.segment.StoredValueConverter;
import io.lakesync.core.segment.WritableEncodedColumn;
import io.lakesync.core.segment.WrittenColumnFiles;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.executor.segment.BatchStream;
import io.lakesync.executor.segment.RowBuilderNeededException;
import io.lakesync.executor.segment.SegmentTimeRange;
import io.lakesync.executor.segment.SharedSegmentBuildSteps;
import io.lakesync.executor.work.HeapBudget;
import io.lakesync.executor.work.ParallelJobs;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pinot.segment.spi.V1Constants.MetadataKeys.Segment;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.jspecify.annotations.Nullable;

/** Builds one segment column by column, without making an object for each row or value. */
public final class ColumnarSegmentBuilder {
  /** The budget for building, unless that would let one array grow past what Java allows. */
  private static final long USUAL_COLUMN_HEAP =
      Math.min(Runtime.getRuntime().maxMemory() / 3, 2L << 30);

  private final SharedSegmentBuildSteps context;
  private final long columnHeap;
  private List<StoredValueConverter> converters = List.of();
  private long rows;
  private @Nullable IntBuffer rowOrder;

  public ColumnarSegmentBuilder(SharedSegmentBuildSteps context) {
    this(context, USUAL_COLUMN_HEAP);
  }

  /** Takes the most heap for the work on one column. What does not fit goes to disk. */
  public ColumnarSegmentBuilder(SharedSegmentBuildSteps context, long columnHeap) {
    this.context = context;
    this.columnHeap = columnHeap;
  }

  /** Builds in an empty folder, and returns the segment's. */
  public Path build(BatchStream batches, SegmentSpec spec, Path folder) throws Exception {
    converters = batches.converters();
    Path segment = folder.resolve(spec.segment());
    NanNulAndLongValueTracker hazards =
        new NanNulAndLongValueTracker(
            converters.stream().map(StoredValueConverter::column).toList());
    try (ColumnSpoolFile spool = new ColumnSpoolFile(folder.resolve("spool"));
        // No reservation covers the order while the columns are written, so little may be on heap.
        ScratchMemory forOrder = new ScratchMemory(folder.resolve("order"), columnHeap / 2)) {
      List<SpoolingColumnEncoder> columns = read(batches, spool);
      for (int i = 0; i < columns.size(); i++) {
        columns.get(i).finish(hazards, i);
      }
      SegmentGeneratorConfig config = context.config(spec, folder, hazards);
      rowOrder = sortedRows(columns, forOrder);
      List<WrittenColumnFiles> written = write(columns, config, folder);
      SegmentFilesWriter.write(segment, describe(config), written);
      IntBuffer sorted = rowOrder;
      context
          .rowMap()
          .writeSortOrder(
              segment,
              sorted == null
                  ? null
                  : IntStream.range(0, (int) rows).map(sorted::get)::forEachOrdered);
    }
    try {
      return context.finish(segment, hazards);
    } catch (RuntimeException e) {
      // Pinot makes some indexes only along with the rows, such as a timestamp's bloom filter. If
      // the row builder cannot make the index either, the task fails.
      throw new RowBuilderNeededException(
          "Pinot could not add the indexes afterwards (%s at %s)"
              .formatted(e.getClass().getName(), Stream.of(e.getStackTrace()).limit(1).toList()));
    }
  }

  private List<SpoolingColumnEncoder> read(BatchStream batches, ColumnSpoolFile spool)
      throws Exception {
    List<SpoolingColumnEncoder> columns =
        converters.stream().map(converter -> new SpoolingColumnEncoder(converter, spool)).toList();
    IntArrayList scratch = new IntArrayList();
    rows = 0;
    batches.forEach(
        batch -> {
          rows += batch.rows();
          for (int i = 0; i < columns.size(); i++) {
            columns.get(i).add(batch.columns().get(i), batch.rows(), scratch);
          }
        });
    spool.flush();
    return columns;
  }

  /** The rows' numbers in the order of the table's sorted column, if it has one. */
  private @Nullable IntBuffer sortedRows(List<SpoolingColumnEncoder> columns, ScratchMemory scratch)
      throws Exception {
    OptionalInt place =
        context.sortedColumn(converters.stream().map(StoredValueConverter::column).toList());
    if (place.isEmpty()) {
      return null;
    }
    SpoolingColumnEncoder key = columns.get(place.getAsInt());
    return HeapBudget.BUILDING.within(
        Math.min(key.heapToEncode(true), columnHeap), () -> key.sortedRows(scratch));
  }

  private List<WrittenColumnFiles> write(
      List<SpoolingColumnEncoder> columns, SegmentGeneratorConfig config, Path folder)
      throws Exception {
    WrittenColumnFiles[] written = new WrittenColumnFiles[columns.size()];
    ParallelJobs.forEach(
        columns.size(),
        ParallelJobs.CORES,
        i -> {
          PinotColumn column = converters.get(i).column();
          written[i] =
              new ColumnIndexWriter(column, config, columns.get(i), columnHeap)
                  .write(
                      rowOrder,
                      folder.resolve("c" + i),
                      encoded -> noteTimeRange(column, encoded, config));
        });
    return List.of(written);
  }

  private void noteTimeRange(
      PinotColumn column, WritableEncodedColumn encoded, SegmentGeneratorConfig config) {
    if (column.name().equals(context.recipe().time().name())) {
      SegmentTimeRange range = context.newTimeRange();
      encoded.extremes().forEach(range::add);
      range.applyTo(config);
    }
  }

  /** The segment's metadata that is not about one column. */
  private Map<String, String> describe(SegmentGeneratorConfig config) {
    Map<String, String> about = new LinkedHashMap<>();
    about.put(Segment.SEGMENT_NAME, config.getSegmentName());
    about.put(Segment.TABLE_NAME, config.getTableName());
    about.put(Segment.SEGMENT_TOTAL_DOCS, Long.toString(rows));
    about.put(Segment.DIMENSIONS, SegmentPropertiesFileWriter.list(config.getDimensions()));
    about.put(Segment.METRICS, SegmentPropertiesFileWriter.list(config.getMetrics()));
    about.put(
        Segment.DATETIME_COLUMNS,
        SegmentPropertiesFileWriter.list(config.getDateTimeColumnNames()));
    about.put(Segment.TIME_COLUMN_NAME, Objects.toString(config.getTimeColumnName(), ""));
    about.values().removeIf(String::isEmpty);
    if (config.getStartTime() != null) {
      about.put(Segment.SEGMENT_START_TIME, config.getStartTime());
      about.put(Segment.SEGMENT_END_TIME, config.getEndTime());
      about.put(Segment.TIME_UNIT, config.getSegmentTimeUnit().name());
    }
    about.putAll(config.getCustomProperties());
    return about;
  }
}
