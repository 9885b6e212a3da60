package io.lakesync.executor.rows;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.SegmentLayout;
import io.lakesync.core.mirror.SegmentPartitioning;
import io.lakesync.core.segment.StoredValueConverter;
import io.lakesync.lake.api.Batch;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.apache.pinot.core.segment.processing.partitioner.Partitioner;
import org.apache.pinot.core.segment.processing.partitioner.TableConfigPartitioner;
import org.apache.pinot.spi.config.table.ColumnPartitionConfig;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.ByteArray;
import org.jspecify.annotations.Nullable;

/**
 * Finds each row's partition, with Pinot's own partition function on the value that the key column
 * stores. A null counts as the column's default. One thread at a time may use it.
 */
public final class RowPartitioner {
  private final int count;

  /** Null if there is only one partition. */
  private final @Nullable Key key;

  private record Key(int position, StoredValueFunctionEvaluator partitions) {}

  /** The converters are those of each batch's vectors. */
  public RowPartitioner(SegmentLayout layout, List<StoredValueConverter> converters) {
    this.count = layout.partitions();
    this.key = count > 1 ? keyOf(layout.key().orElseThrow(), converters) : null;
  }

  public int count() {
    return count;
  }

  public int partitionOf(Batch batch, int row) {
    return key == null ? 0 : (int) key.partitions().at(batch.columns().get(key.position()), row);
  }

  /** Hands over the rows of each partition that has any, in their order. */
  public void split(NumberedBatch rows, ObjIntConsumer<NumberedBatch> sink) {
    if (key == null) {
      sink.accept(rows, 0);
      return;
    }
    int[] partitions = new int[rows.batch().rows()];
    int[] sizes = new int[count];
    for (int row = 0; row < partitions.length; row++) {
      partitions[row] = partitionOf(rows.batch(), row);
      sizes[partitions[row]]++;
    }
    int[][] positions = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
    for (int row = partitions.length - 1; row >= 0; row--) {
      positions[partitions[row]][--sizes[partitions[row]]] = row;
    }
    for (int partition = 0; partition < count; partition++) {
      if (positions[partition].length > 0) {
        sink.accept(rows.select(positions[partition]), partition);
      }
    }
  }

  private static Key keyOf(SegmentPartitioning key, List<StoredValueConverter> converters) {
    int position = converters.stream().map(c -> c.column().name()).toList().indexOf(key.column());
    StoredValueConverter converter = converters.get(position);
    // The function's signature differs between Pinot's releases, and this class's does not. It also
    // spells each value for the function as that release's segment builder does.
    Partitioner pinot =
        new TableConfigPartitioner(
            key.column(), new ColumnPartitionConfig(key.function(), key.count(), key.options()));
    GenericRow row = new GenericRow();
    return new Key(
        position,
        new StoredValueFunctionEvaluator(
            converter,
            stored -> {
              Object value = stored != null ? stored : converter.nullValue();
              row.putValue(
                  key.column(), value instanceof byte[] bytes ? new ByteArray(bytes) : value);
              try {
                return Integer.parseInt(pinot.getPartition(row));
              } catch (IllegalArgumentException e) {
                throw unsuitable(key, stored == null);
              }
            }));
  }

  /** It has no cause, since Pinot's message quotes the value. */
  private static Refusal unsuitable(SegmentPartitioning key, boolean isNull) {
    return new Refusal(
        "The partition function %s does not take %s of Pinot column \"%s\". Use Murmur in segmentPartitionConfig, which takes any value."
            .formatted(
                key.function(), isNull ? "the default null value" : "a value", key.column()));
  }
}
