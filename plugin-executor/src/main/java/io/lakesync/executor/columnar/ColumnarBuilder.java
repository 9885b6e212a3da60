package io.lakesync.executor.columnar;

import io.lakesync.common.columns.Feed;
import io.lakesync.common.task.Share;
import io.lakesync.executor.segment.Blueprint;
import io.lakesync.executor.segment.Oddities;
import io.lakesync.executor.segment.TimeRange;
import io.lakesync.executor.values.Conversion;
import io.lakesync.executor.work.HeapBudget;
import io.lakesync.executor.work.Parallel;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.jspecify.annotations.Nullable;

/** Builds one segment column by column, with no object for a row or a usual value. */
public final class ColumnarBuilder {
  private final Blueprint blueprint;
  private final List<Conversion> conversions;
  private final List<FieldSpec> specs;
  private long rows;

  public ColumnarBuilder(Blueprint blueprint) {
    this.blueprint = blueprint;
    List<Feed> feeds = blueprint.recipe().feeds();
    this.specs =
        feeds.stream()
            .map(feed -> blueprint.schema().getFieldSpecFor(feed.column().name()))
            .toList();
    this.conversions =
        IntStream.range(0, feeds.size())
            .mapToObj(i -> new Conversion(feeds.get(i), specs.get(i).getDefaultNullValue()))
            .toList();
  }

  /** Builds in an empty folder, and returns the segment's. */
  public Path build(LakeTable source, Share.Order order, Path folder) throws Exception {
    Path segment = folder.resolve(order.segment());
    Oddities oddities = new Oddities(conversions.stream().map(Conversion::column).toList());
    try (Spool spool = new Spool(folder.resolve("spool"))) {
      List<SpooledColumn> columns = read(source, order, spool);
      for (int i = 0; i < columns.size(); i++) {
        columns.get(i).finish(oddities, i);
      }
      SegmentGeneratorConfig config = blueprint.config(order, folder, oddities);
      List<WrittenColumn> written = write(columns, config, folder);
      SegmentFiles.write(segment, config, (int) rows, written);
    }
    return blueprint.finish(segment, oddities);
  }

  private List<SpooledColumn> read(LakeTable source, Share.Order order, Spool spool)
      throws Exception {
    List<SpooledColumn> columns = new ArrayList<>();
    Map<Field, Integer> fields = new LinkedHashMap<>();
    int[] positions = new int[conversions.size()];
    for (int i = 0; i < positions.length; i++) {
      Conversion conversion = conversions.get(i);
      columns.add(new SpooledColumn(conversion, specs.get(i).getDataType().getStoredType(), spool));
      positions[i] = fields.computeIfAbsent(conversion.source(), field -> fields.size());
    }
    IntArrayList room = new IntArrayList();
    rows = 0;
    blueprint.read(
        source,
        order,
        List.copyOf(fields.keySet()),
        batch -> {
          rows += batch.rows();
          for (int i = 0; i < positions.length; i++) {
            columns.get(i).add(batch.columns().get(positions[i]), batch.rows(), room);
          }
        });
    spool.out().flush();
    return columns;
  }

  private List<WrittenColumn> write(
      List<SpooledColumn> columns, SegmentGeneratorConfig config, Path folder) throws Exception {
    int[] order = sortOrder(columns, config).orElse(null);
    WrittenColumn[] written = new WrittenColumn[columns.size()];
    Parallel.forEach(
        columns.size(),
        Parallel.CORES,
        i -> {
          SpooledColumn column = columns.get(i);
          long heap = column.heapToRank() + (order == null ? 0 : column.codes().heapToOrder());
          written[i] =
              HeapBudget.within(
                  heap, () -> write(specs.get(i), column, order, config, folder.resolve("c" + i)));
        });
    return List.of(written);
  }

  private WrittenColumn write(
      FieldSpec spec,
      SpooledColumn column,
      int @Nullable [] order,
      SegmentGeneratorConfig config,
      Path folder)
      throws Exception {
    ColumnWriter writer = new ColumnWriter(spec, config, column, order);
    if (spec.getName().equals(blueprint.recipe().time().name())) {
      TimeRange range = blueprint.newTimeRange();
      writer.survey().extremes().forEach(range::add);
      range.applyTo(config);
    }
    return writer.write(folder);
  }

  /** The rows by the table's {@code sortedColumn}, if it has one. */
  private Optional<int[]> sortOrder(List<SpooledColumn> columns, SegmentGeneratorConfig config)
      throws Exception {
    List<String> names = config.getTableConfig().getIndexingConfig().getSortedColumn();
    for (int i = 0; names != null && !names.isEmpty() && i < specs.size(); i++) {
      if (specs.get(i).getName().equals(names.get(0)) && specs.get(i).isSingleValueField()) {
        SpooledColumn key = columns.get(i);
        return Optional.of(
            HeapBudget.within(
                key.heapToRank() + key.codes().heapToOrder(),
                () -> key.codes().sortedBy(key.rank())));
      }
    }
    return Optional.empty();
  }
}
