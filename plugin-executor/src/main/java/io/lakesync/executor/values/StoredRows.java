package io.lakesync.executor.values;

import static java.util.Objects.requireNonNull;

import io.lakesync.common.columns.PinotColumn;
import io.lakesync.common.columns.Recipe;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/** Turns source batches into the rows that a segment stores. One thread at a time may use it. */
public final class StoredRows {
  private final List<Conversion> conversions;
  private final List<Field> sources;
  private final int[] positions;

  public StoredRows(Recipe recipe, Schema schema) {
    this.conversions =
        recipe.feeds().stream()
            .map(
                f ->
                    new Conversion(
                        f, schema.getFieldSpecFor(f.column().name()).getDefaultNullValue()))
            .toList();
    this.sources = conversions.stream().map(Conversion::source).distinct().toList();
    Map<Field, Integer> positionOf = new HashMap<>();
    sources.forEach(field -> positionOf.put(field, positionOf.size()));
    this.positions =
        conversions.stream().mapToInt(c -> requireNonNull(positionOf.get(c.source()))).toArray();
  }

  /** The source columns that each batch must have, in order. */
  public List<Field> sources() {
    return sources;
  }

  /** The Pinot columns that each row has, in order. */
  public List<PinotColumn> columns() {
    return conversions.stream().map(Conversion::column).toList();
  }

  /** What Pinot stores for a null in the column at this position. */
  public Object nullValue(int column) {
    return conversions.get(column).nullValue();
  }

  /** Hands over the batch's rows in one reused array. A multi-value is an array itself. */
  public void convert(Batch batch, Consumer<@Nullable Object[]> sink) {
    @Nullable Object[] row = new Object[conversions.size()];
    for (int index = 0; index < batch.rows(); index++) {
      for (int i = 0; i < row.length; i++) {
        Conversion conversion = conversions.get(i);
        Vector vector = batch.columns().get(positions[i]);
        row[i] = conversion.apply(vector.get(index, conversion.source().type()));
      }
      sink.accept(row);
    }
  }
}
