package io.lakesync.executor.columnar;

import io.lakesync.core.segment.ColumnProperties;
import io.lakesync.core.segment.ColumnValuesById;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.pinot.segment.local.segment.creator.impl.stats.SegmentPreIndexStatsCollectorImpl;
import org.apache.pinot.segment.spi.creator.ColumnStatistics;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.segment.spi.creator.StatsCollectorConfig;
import org.apache.pinot.segment.spi.partition.PartitionFunction;
import org.apache.pinot.spi.config.table.SegmentPartitionConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;

/**
 * Finds the partitions that a column's values fall in. It asks Pinot's statistics collector, which
 * spells each value for the partition function as Pinot's brokers do.
 */
record ColumnPartitionFinder(
    FieldSpec field, SegmentGeneratorConfig config, ColumnValuesById values) {
  /** A collector keeps an object for each value. */
  private static final int COLLECTED_AT_ONCE = 1 << 16;

  private static final int BYTES_AT_ONCE = 8 << 20;

  /** Adds nothing unless the table's {@code segmentPartitionConfig} names the column. */
  void addTo(ColumnProperties metadata) {
    SegmentPartitionConfig partitioning = config.getSegmentPartitionConfig();
    if (partitioning == null
        || !partitioning.getColumnPartitionMap().containsKey(field.getName())) {
      return;
    }
    Set<Integer> partitions = new TreeSet<>();
    int count = field.isSingleValueField() ? values.size() : 0;
    int step = Math.min(COLLECTED_AT_ONCE, BYTES_AT_ONCE / (values.longest() + 1) + 1);
    for (int from = 0; from < count; from += step) {
      partitions.addAll(collect(from, Math.min(count, from + step)).getPartitions());
    }
    PartitionFunction function = collect(0, 0).getPartitionFunction();
    metadata.addPartitions(
        function.getName(),
        function.getNumPartitions(),
        Objects.requireNonNullElse(partitioning.getFunctionConfig(field.getName()), Map.of()),
        partitions);
  }

  private ColumnStatistics collect(int fromId, int toId) {
    // A collector wants a value for every column of its schema.
    Schema alone = new Schema();
    alone.addField(field);
    TableConfig anyTable = new TableConfigBuilder(TableType.OFFLINE).setTableName("any").build();
    SegmentPreIndexStatsCollectorImpl collector =
        new SegmentPreIndexStatsCollectorImpl(
            new StatsCollectorConfig(anyTable, alone, config.getSegmentPartitionConfig()));
    collector.init();
    GenericRow row = new GenericRow();
    for (int id = fromId; id < toId; id++) {
      row.putValue(field.getName(), values.value(id));
      collector.collectRow(row);
    }
    return collector.getColumnProfileFor(field.getName());
  }
}
