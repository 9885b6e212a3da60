package io.lakesync.executor.values;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.segment.StoredValueConverter;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/** Turns source batches into the rows that a segment stores. One thread at a time may use it. */
public final class PinotRowConverter {
  private final PinotBatchConverter batches;
  private final List<StoredValueConverter> converters;

  public PinotRowConverter(Recipe recipe, Schema schema) {
    this.batches = new PinotBatchConverter(recipe, schema);
    this.converters = batches.converters();
  }

  /** The source columns that each batch must have, in order. */
  public List<Field> sources() {
    return batches.sources();
  }

  /** The Pinot columns that each row has, in order. */
  public List<PinotColumn> columns() {
    return converters.stream().map(StoredValueConverter::column).toList();
  }

  /** What Pinot stores for a null in the column at this position. */
  public Object nullValue(int column) {
    return converters.get(column).nullValue();
  }

  /**
   * Passes each row to the sink, in one reused array. A multi-value is itself an array.
   *
   * @return the source's rows that the filter function drops
   */
  public BitSet convert(Batch batch, Consumer<@Nullable Object[]> sink) {
    BitSet dropped = new BitSet();
    dropped.set(0, batch.rows());
    @Nullable Object[] row = new Object[converters.size()];
    batches.convert(
        batch,
        converted -> {
          for (int index = 0; index < converted.batch().rows(); index++) {
            for (int i = 0; i < row.length; i++) {
              StoredValueConverter converter = converters.get(i);
              row[i] =
                  converter.apply(
                      converted.batch().columns().get(i).get(index, converter.source().type()));
            }
            dropped.clear(converted.sourceRow(index));
            sink.accept(row);
          }
        });
    return dropped;
  }
}
