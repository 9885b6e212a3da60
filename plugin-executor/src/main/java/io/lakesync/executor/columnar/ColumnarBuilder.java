package io.lakesync.executor.columnar;

import static java.util.Objects.requireNonNull;

import io.lakesync.core.mirror.columns.PinotColumnSource;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.executor.segment.Blueprint;
import io.lakesync.executor.segment.NeedsRows;
import io.lakesync.executor.segment.Oddities;
import io.lakesync.executor.segment.TimeRange;
import io.lakesync.executor.values.ColumnValueConverter;
import io.lakesync.executor.work.HeapBudget;
import io.lakesync.executor.work.ParallelJobs;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.jspecify.annotations.Nullable;

/** Builds one segment column by column, with no object for a row or a usual value. */
public final class ColumnarBuilder {
  private final Blueprint blueprint;
  private final List<ColumnValueConverter> conversions;
  private final List<FieldSpec> specs;
  private long rows;

  public ColumnarBuilder(Blueprint blueprint) {
    this.blueprint = blueprint;
    List<PinotColumnSource> feeds = blueprint.recipe().feeds();
    this.specs =
        feeds.stream()
            .map(feed -> blueprint.schema().getFieldSpecFor(feed.column().name()))
            .toList();
    this.conversions =
        IntStream.range(0, feeds.size())
            .mapToObj(
                i -> new ColumnValueConverter(feeds.get(i), specs.get(i).getDefaultNullValue()))
            .toList();
  }

  /** Builds in an empty folder, and returns the segment's. */
  public Path build(LakeTable source, SegmentSpec order, Path folder) throws Exception {
    Path segment = folder.resolve(order.segment());
    Oddities oddities =
        new Oddities(conversions.stream().map(ColumnValueConverter::column).toList());
    try (Spool spool = new Spool(folder.resolve("spool"))) {
      List<SpooledColumn> columns = read(source, order, spool);
      for (int i = 0; i < columns.size(); i++) {
        columns.get(i).finish(oddities, i);
      }
      SegmentGeneratorConfig config = blueprint.config(order, folder, oddities);
      List<WrittenColumn> written = write(columns, config, folder);
      SegmentFiles.write(segment, config, (int) rows, written);
    }
    try {
      return blueprint.finish(segment, oddities);
    } catch (RuntimeException e) {
      // Pinot makes some only along with the rows, such as a timestamp's bloom filter.
      throw new NeedsRows(
          "Pinot could not add the indexes afterwards (%s at %s)"
              .formatted(e.getClass().getName(), Stream.of(e.getStackTrace()).limit(1).toList()));
    }
  }

  private List<SpooledColumn> read(LakeTable source, SegmentSpec order, Spool spool)
      throws Exception {
    List<SpooledColumn> columns = new ArrayList<>();
    Map<Field, Integer> fields = new LinkedHashMap<>();
    int[] positions = new int[conversions.size()];
    for (int i = 0; i < positions.length; i++) {
      ColumnValueConverter conversion = conversions.get(i);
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
    OptionalInt key = sortedColumn(config);
    for (int i = 0; i < columns.size(); i++) {
      if (!HeapBudget.BUILDING.covers(columns.get(i).heapForRows(key.isPresent()))) {
        throw new NeedsRows(
            "\"%s\" has too many values for this heap".formatted(specs.get(i).getName()));
      }
    }
    int[] order = key.isPresent() ? orderBy(columns.get(key.getAsInt())) : null;
    WrittenColumn[] written = new WrittenColumn[columns.size()];
    ParallelJobs.forEach(
        columns.size(),
        ParallelJobs.CORES,
        i -> {
          SpooledColumn column = columns.get(i);
          long heap = column.heapToRank() + column.heapForRows(order != null);
          written[i] =
              HeapBudget.BUILDING.within(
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
    return writer.write(folder, blueprint.hasRangeIndex(spec.getName()));
  }

  private OptionalInt sortedColumn(SegmentGeneratorConfig config) {
    List<String> names = config.getTableConfig().getIndexingConfig().getSortedColumn();
    return IntStream.range(0, names == null || names.isEmpty() ? 0 : specs.size())
        .filter(
            i ->
                specs.get(i).getName().equals(requireNonNull(names).get(0))
                    && specs.get(i).isSingleValueField())
        .findAny();
  }

  private static int[] orderBy(SpooledColumn key) throws Exception {
    return HeapBudget.BUILDING.within(
        key.heapToRank() + key.heapForRows(true), () -> key.codes().sortedBy(key.rank()));
  }
}
