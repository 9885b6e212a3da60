package io.lakesync.executor.segment;

import io.lakesync.common.Refusal;
import io.lakesync.common.columns.PinotColumn;
import io.lakesync.common.task.Share;
import io.lakesync.common.task.TimeColumns;
import io.lakesync.executor.pinot.MinionVersions;
import io.lakesync.executor.values.StoredRows;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Slice;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/** Builds a share's segments with Pinot's row builder. */
public final class RowBuilder {
  private final Share share;
  private final TableConfig table;
  private final boolean hybrid;
  private final Schema schema;
  private final StoredRows stored;

  public RowBuilder(Share share, TableConfig table, boolean hybrid) throws IOException {
    this.share = share;
    if (!TimeColumns.of(table).equals(share.recipe().time())) {
      throw new Refusal("The time column changed during the swap. The next run plans anew.");
    }
    this.table = table;
    this.hybrid = hybrid;
    this.schema = Schema.fromString(share.schema());
    this.stored = new StoredRows(share.recipe(), schema);
  }

  /** Builds one segment in an empty folder, and returns its folder. */
  public Path build(LakeTable source, Share.Order order, Path folder) throws Exception {
    List<PinotColumn> columns = stored.columns();
    String timeColumn = share.recipe().time().name();
    int time = columns.stream().map(PinotColumn::name).toList().indexOf(timeColumn);
    TimeRange range =
        time < 0 ? null : new TimeRange(table, hybrid, schema.getSpecForTimeColumn(timeColumn));
    Oddities oddities = new Oddities(columns);
    try (RowSpool spool = new RowSpool(folder.resolve("rows"), columns)) {
      readRows(
          source,
          order,
          row -> {
            spool.add(row);
            for (int i = 0; i < row.length; i++) {
              oddities.add(i, row[i] != null ? row[i] : stored.nullValue(i));
            }
            if (range != null) {
              range.add(row[time]);
            }
          });
      SegmentGeneratorConfig config = config(order, folder, oddities);
      if (range != null) {
        range.applyTo(config);
      }
      try (SpoolReader rows = new SpoolReader(spool, stored)) {
        ValueFilter.build(MinionVersions.untransformedDriver(config, rows));
      }
    }
    return folder.resolve(order.segment());
  }

  private SegmentGeneratorConfig config(Share.Order order, Path folder, Oddities oddities) {
    SegmentGeneratorConfig config =
        new SegmentGeneratorConfig(BuildConfig.of(table, share.recipe(), oddities), schema);
    config.setOutDir(folder.toString());
    config.setSegmentName(order.segment());
    Map<String, String> custom = new HashMap<>();
    order.provenance().forEach((key, value) -> custom.put("custom." + key, value));
    config.setCustomProperties(custom);
    return config;
  }

  private void readRows(LakeTable source, Share.Order order, Consumer<@Nullable Object[]> sink) {
    for (Slice slice : order.slices()) {
      source.read(
          share.snapshot(),
          slice,
          order.part(),
          stored.sources(),
          batch -> stored.convert(batch, sink));
    }
  }
}
