package io.lakesync.executor.segment;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.executor.pinot.MinionVersions;
import io.lakesync.executor.values.PinotRowConverter;
import io.lakesync.executor.work.HeapBudget;
import io.lakesync.lake.api.LakeTable;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.jspecify.annotations.Nullable;

/** Builds one segment with Pinot's row builder. */
public final class RowBuilder {
  private final Blueprint blueprint;
  private final PinotRowConverter stored;

  public RowBuilder(Blueprint blueprint) {
    this.blueprint = blueprint;
    this.stored = new PinotRowConverter(blueprint.recipe(), blueprint.schema());
  }

  /** Builds in an empty folder, and returns the segment's. */
  public Path build(LakeTable source, SegmentSpec order, Path folder) throws Exception {
    List<PinotColumn> columns = stored.columns();
    int time =
        columns.stream().map(PinotColumn::name).toList().indexOf(blueprint.recipe().time().name());
    TimeRange range = time < 0 ? null : blueprint.newTimeRange();
    Oddities oddities = new Oddities(columns);
    try (RowSpool spool = new RowSpool(folder.resolve("rows"), columns)) {
      Consumer<@Nullable Object[]> keep =
          row -> {
            spool.add(row);
            for (int i = 0; i < row.length; i++) {
              oddities.add(i, row[i] != null ? row[i] : stored.nullValue(i));
            }
            if (range != null) {
              range.add(row[time]);
            }
          };
      blueprint.read(source, order, stored.sources(), batch -> stored.convert(batch, keep));
      SegmentGeneratorConfig config = blueprint.config(order, folder, oddities);
      if (range != null) {
        range.applyTo(config);
      }
      try (SpoolReader rows = new SpoolReader(spool, stored)) {
        HeapBudget.ROW_BUILDING.alone(
            FileUtils.sizeOfDirectory(folder.toFile()),
            () -> {
              ValueFilter.around(MinionVersions.untransformedDriver(config, rows)::build);
              return folder;
            });
      }
    }
    return blueprint.finish(folder.resolve(order.segment()), oddities);
  }
}
