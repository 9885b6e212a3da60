package io.lakesync.executor.values;

import static java.util.Objects.requireNonNull;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.SourceFieldMapping;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/** Turns source batches into the rows that a segment stores. One thread at a time may use it. */
public final class PinotRowConverter {
  private final List<PinotColumn> columns;
  private final List<Field> sources;
  private final List<ColumnReader> readers;
  private final TransformEvaluator evaluator;

  /** How to get one Pinot column's value for the row that was just evaluated. */
  private record ColumnReader(Object nullValue, Value value) {}

  private interface Value {
    @Nullable Object at(Batch batch, int row);
  }

  public PinotRowConverter(Recipe recipe, Schema schema) {
    this.columns = recipe.columns();
    this.sources = recipe.sources();
    this.evaluator = new TransformEvaluator(recipe.transforms(), sources);
    Map<Field, Integer> positions = new HashMap<>();
    sources.forEach(field -> positions.put(field, positions.size()));
    Map<PinotColumn, ColumnReader> byColumn = new HashMap<>();
    for (SourceFieldMapping columnSource : recipe.feeds()) {
      Object nullValue = schema.getFieldSpecFor(columnSource.column().name()).getDefaultNullValue();
      ColumnValueConverter converter = new ColumnValueConverter(columnSource, nullValue);
      byColumn.put(
          columnSource.column(),
          fromSource(converter, requireNonNull(positions.get(converter.source()))));
    }
    for (PinotColumn column : recipe.transforms().columns()) {
      Optional<SourceFieldMapping> columnSource =
          recipe.feeds().stream().filter(f -> f.column().equals(column)).findAny();
      int scale = columnSource.map(f -> f.sourceType().scale()).orElse(0);
      TransformResultConverter resultConverter =
          new TransformResultConverter(column, schema.getFieldSpecFor(column.name()), scale);
      byColumn.put(column, fromTransform(column.name(), resultConverter, byColumn.get(column)));
    }
    this.readers = columns.stream().map(column -> requireNonNull(byColumn.get(column))).toList();
  }

  /** The source columns that each batch must have, in order. */
  public List<Field> sources() {
    return sources;
  }

  /** The Pinot columns that each row has, in order. */
  public List<PinotColumn> columns() {
    return columns;
  }

  /** What Pinot stores for a null in the column at this position. */
  public Object nullValue(int column) {
    return readers.get(column).nullValue();
  }

  /**
   * Passes each row that the filter function keeps to the sink, in one reused array. A multi-value
   * is itself an array.
   *
   * @return the rows that the filter function drops
   */
  public BitSet convert(Batch batch, Consumer<@Nullable Object[]> sink) {
    // Batches arrive on the lake's threads, whose class loader cannot see Pinot's functions.
    Thread thread = Thread.currentThread();
    ClassLoader lakeLoader = thread.getContextClassLoader();
    thread.setContextClassLoader(Schema.class.getClassLoader());
    try {
      BitSet dropped = new BitSet();
      @Nullable Object[] row = new Object[readers.size()];
      for (int index = 0; index < batch.rows(); index++) {
        if (evaluator.evaluateRow(batch, index)) {
          for (int i = 0; i < row.length; i++) {
            row[i] = readers.get(i).value().at(batch, index);
          }
          sink.accept(row);
        } else {
          dropped.set(index);
        }
      }
      return dropped;
    } finally {
      thread.setContextClassLoader(lakeLoader);
    }
  }

  private static ColumnReader fromSource(ColumnValueConverter converter, int position) {
    Type type = converter.source().type();
    return new ColumnReader(
        converter.nullValue(),
        (batch, row) -> converter.apply(batch.columns().get(position).get(row, type)));
  }

  private ColumnReader fromTransform(
      String column, TransformResultConverter resultConverter, @Nullable ColumnReader fromSource) {
    return new ColumnReader(
        resultConverter.nullValue(),
        (batch, row) ->
            fromSource != null && !evaluator.computed(column)
                ? fromSource.value().at(batch, row)
                : resultConverter.convert(evaluator.result(column)));
  }
}
