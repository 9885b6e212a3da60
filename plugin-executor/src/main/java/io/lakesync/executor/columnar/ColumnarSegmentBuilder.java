package io.lakesync.executor.columnar;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.segment.ColumnSpoolFile;
import io.lakesync.core.segment.EncodedColumn;
import io.lakesync.core.segment.NanNulAndLongValueTracker;
import io.lakesync.core.segment.SegmentFilesWriter;
import io.lakesync.core.segment.SegmentPropertiesFileWriter;
import io.lakesync.core.segment.SpooledColumn;
import io.lakesync.core.segment.StoredValueConverter;
import io.lakesync.core.segment.WrittenColumnFiles;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.executor.segment.BatchStream;
import io.lakesync.executor.segment.RowBuilderNeededException;
import io.lakesync.executor.segment.SegmentTimeRange;
import io.lakesync.executor.segment.SharedSegmentBuildSteps;
import io.lakesync.executor.work.HeapBudget;
import io.lakesync.executor.work.ParallelJobs;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.pinot.segment.spi.V1Constants.MetadataKeys.Segment;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.jspecify.annotations.Nullable;

/** Builds one segment column by column, without making an object for each row or value. */
public final class ColumnarSegmentBuilder {
  private final SharedSegmentBuildSteps context;
  private List<StoredValueConverter> converters = List.of();
  private long rows;
  private int @Nullable [] rowOrder;

  public ColumnarSegmentBuilder(SharedSegmentBuildSteps context) {
    this.context = context;
  }

  /** Builds in an empty folder, and returns the segment's. */
  public Path build(BatchStream batches, SegmentSpec spec, Path folder) throws Exception {
    converters = batches.converters();
    Path segment = folder.resolve(spec.segment());
    NanNulAndLongValueTracker hazards =
        new NanNulAndLongValueTracker(
            converters.stream().map(StoredValueConverter::column).toList());
    try (ColumnSpoolFile spool = new ColumnSpoolFile(folder.resolve("spool"))) {
      List<SpooledColumn> columns = read(batches, spool);
      for (int i = 0; i < columns.size(); i++) {
        columns.get(i).finish(hazards, i);
      }
      SegmentGeneratorConfig config = context.config(spec, folder, hazards);
      List<WrittenColumnFiles> written = write(columns, config, folder);
      SegmentFilesWriter.write(segment, describe(config), written);
      int[] sorted = rowOrder;
      context
          .rowMap()
          .writeSortOrder(segment, sorted == null ? null : Arrays.stream(sorted)::forEachOrdered);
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

  private List<SpooledColumn> read(BatchStream batches, ColumnSpoolFile spool) throws Exception {
    List<SpooledColumn> columns =
        converters.stream().map(converter -> new SpooledColumn(converter, spool)).toList();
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

  private List<WrittenColumnFiles> write(
      List<SpooledColumn> columns, SegmentGeneratorConfig config, Path folder) throws Exception {
    OptionalInt key =
        context.sortedColumn(converters.stream().map(StoredValueConverter::column).toList());
    for (int i = 0; i < columns.size(); i++) {
      if (!HeapBudget.BUILDING.covers(columns.get(i).heapForRows(key.isPresent()))) {
        throw new RowBuilderNeededException(
            "\"%s\" has too many values for this heap"
                .formatted(converters.get(i).column().name()));
      }
    }
    rowOrder = key.isPresent() ? sortedRows(columns.get(key.getAsInt())) : null;
    WrittenColumnFiles[] written = new WrittenColumnFiles[columns.size()];
    ParallelJobs.forEach(
        columns.size(),
        ParallelJobs.CORES,
        i -> {
          SpooledColumn column = columns.get(i);
          written[i] =
              HeapBudget.BUILDING.within(
                  column.heapToRank() + column.heapForRows(rowOrder != null),
                  () ->
                      write(
                          converters.get(i).column(),
                          column.encode(rowOrder, hasAmpleHeap(column)),
                          config,
                          folder.resolve("c" + i)));
        });
    return List.of(written);
  }

  private WrittenColumnFiles write(
      PinotColumn column, EncodedColumn encoded, SegmentGeneratorConfig config, Path folder)
      throws Exception {
    if (column.name().equals(context.recipe().time().name())) {
      SegmentTimeRange range = context.newTimeRange();
      encoded.extremes().forEach(range::add);
      range.applyTo(config);
    }
    return new ColumnIndexWriter(column, config, encoded).write(folder);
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

  private static int[] sortedRows(SpooledColumn key) throws Exception {
    return HeapBudget.BUILDING.within(
        key.heapToRank() + key.heapForRows(true), () -> key.sortedRows(hasAmpleHeap(key)));
  }

  private static boolean hasAmpleHeap(SpooledColumn column) {
    return HeapBudget.BUILDING.covers(column.heapToRank());
  }
}
