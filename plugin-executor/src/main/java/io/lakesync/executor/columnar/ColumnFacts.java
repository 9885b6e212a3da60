package io.lakesync.executor.columnar;

import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.pinot.segment.local.segment.creator.impl.stats.SegmentPreIndexStatsCollectorImpl;
import org.apache.pinot.segment.spi.creator.ColumnIndexCreationInfo;
import org.apache.pinot.segment.spi.creator.ColumnStatistics;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.segment.spi.creator.StatsCollectorConfig;
import org.apache.pinot.segment.spi.partition.PartitionFunction;
import org.apache.pinot.spi.config.table.SegmentPartitionConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.ByteArray;
import org.jspecify.annotations.Nullable;

/** A column's statistics, in the form in which Pinot's own code decides and records by them. */
@SuppressWarnings("serial") // Pinot's interface is serializable, but this is never serialized.
final class ColumnFacts implements ColumnStatistics {
  /** A collector keeps an object for each. */
  private static final int COLLECTED_AT_ONCE = 1 << 16;

  private final int cardinality;
  private final @Nullable Object min;
  private final @Nullable Object max;
  private final int longest;
  private final Object nullValue;
  private boolean sorted;
  private final int values;
  private final int longestList;
  private final int longestRowBytes;
  private final @Nullable PartitionFunction partitioning;
  private final @Nullable Set<Integer> partitions;
  private final @Nullable Map<String, String> partitioningConfig;

  ColumnFacts(
      FieldSpec column, Dictionary dictionary, Survey survey, SegmentGeneratorConfig config) {
    nullValue = comparable(column.getDefaultNullValue());
    cardinality = dictionary.size();
    min = cardinality == 0 ? null : comparable(dictionary.value(0));
    max = cardinality == 0 ? null : comparable(dictionary.value(cardinality - 1));
    longest = dictionary.longest();
    sorted = survey.sorted();
    values = survey.values();
    longestList = survey.longestList();
    longestRowBytes = survey.longestRowBytes();
    SegmentPartitionConfig layout = config.getSegmentPartitionConfig();
    ColumnStatistics partitioned =
        layout != null && layout.getColumnPartitionMap().containsKey(column.getName())
            ? collected(column, dictionary, 0, 0, config)
            : null;
    partitioning = partitioned == null ? null : partitioned.getPartitionFunction();
    partitioningConfig = partitioned == null ? null : partitioned.getPartitionFunctionConfig();
    partitions = partitioned == null ? null : partitionsOf(column, dictionary, config);
  }

  ColumnIndexCreationInfo info() {
    return new Info(this, nullValue);
  }

  void disownOrder() {
    sorted = false;
  }

  private static Set<Integer> partitionsOf(
      FieldSpec column, Dictionary dictionary, SegmentGeneratorConfig config) {
    Set<Integer> partitions = new TreeSet<>();
    int values = column.isSingleValueField() ? dictionary.size() : 0;
    for (int from = 0; from < values; from += COLLECTED_AT_ONCE) {
      int to = Math.min(values, from + COLLECTED_AT_ONCE);
      partitions.addAll(collected(column, dictionary, from, to, config).getPartitions());
    }
    return partitions;
  }

  /** Pinot's own collector spells each value for the partition function, as its brokers do. */
  private static ColumnStatistics collected(
      FieldSpec column, Dictionary dictionary, int from, int to, SegmentGeneratorConfig config) {
    SegmentPreIndexStatsCollectorImpl collector =
        new SegmentPreIndexStatsCollectorImpl(
            new StatsCollectorConfig(
                config.getTableConfig(), config.getSchema(), config.getSegmentPartitionConfig()));
    collector.init();
    GenericRow row = new GenericRow();
    for (int id = from; id < to; id++) {
      row.putValue(column.getName(), dictionary.value(id));
      collector.collectRow(row);
    }
    return collector.getColumnProfileFor(column.getName());
  }

  private static Object comparable(Object value) {
    return value instanceof byte[] bytes ? new ByteArray(bytes) : value;
  }

  @Override
  public @Nullable Object getMinValue() {
    return min;
  }

  @Override
  public @Nullable Object getMaxValue() {
    return max;
  }

  /** Only Pinot's dictionary writer needs them. */
  @Override
  public @Nullable Object getUniqueValuesSet() {
    return null;
  }

  @Override
  public int getCardinality() {
    return cardinality;
  }

  /** Unknown, which keeps anything from being padded to one length. */
  @Override
  public int getLengthOfShortestElement() {
    return -1;
  }

  @Override
  public int getLengthOfLargestElement() {
    return longest;
  }

  @Override
  public boolean isSorted() {
    return sorted;
  }

  @Override
  public int getTotalNumberOfEntries() {
    return values;
  }

  @Override
  public int getMaxNumberOfMultiValues() {
    return longestList;
  }

  @Override
  public int getMaxRowLengthInBytes() {
    return longestRowBytes;
  }

  @Override
  public @Nullable PartitionFunction getPartitionFunction() {
    return partitioning;
  }

  @Override
  public int getNumPartitions() {
    return partitioning == null ? 0 : partitioning.getNumPartitions();
  }

  @Override
  public @Nullable Map<String, String> getPartitionFunctionConfig() {
    return partitioningConfig;
  }

  @Override
  public @Nullable Set<Integer> getPartitions() {
    return partitions;
  }

  /** Pinot would count the distinct values in an array of them. */
  private static final class Info extends ColumnIndexCreationInfo {
    private final int cardinality;

    Info(ColumnFacts facts, Object nullValue) {
      super(facts, true, true, false, nullValue);
      this.cardinality = facts.cardinality;
    }

    @Override
    public int getDistinctValueCount() {
      return cardinality;
    }
  }
}
