package io.lakesync.executor.values;

import static java.util.Objects.requireNonNull;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotColumnSource;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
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
  private final List<Cell> cells;
  private final TransformEvaluator evaluation;

  /** How one column gets its value in a row that has just been evaluated. */
  private record Cell(Object nullValue, Value value) {}

  private interface Value {
    @Nullable Object at(Batch batch, int row);
  }

  public PinotRowConverter(Recipe recipe, Schema schema) {
    this.columns = recipe.columns();
    this.sources = recipe.sources();
    this.evaluation = new TransformEvaluator(recipe.transforms(), sources);
    Map<Field, Integer> positions = new HashMap<>();
    sources.forEach(field -> positions.put(field, positions.size()));
    Map<PinotColumn, Cell> byColumn = new HashMap<>();
    for (PinotColumnSource feed : recipe.feeds()) {
      Object nullValue = schema.getFieldSpecFor(feed.column().name()).getDefaultNullValue();
      ColumnValueConverter conversion = new ColumnValueConverter(feed, nullValue);
      byColumn.put(
          feed.column(), fed(conversion, requireNonNull(positions.get(conversion.source()))));
    }
    for (PinotColumn column : recipe.transforms().columns()) {
      Optional<PinotColumnSource> feed =
          recipe.feeds().stream().filter(f -> f.column().equals(column)).findAny();
      int scale = feed.map(f -> f.sourceType().scale()).orElse(0);
      TransformResultConverter result =
          new TransformResultConverter(column, schema.getFieldSpecFor(column.name()), scale);
      byColumn.put(column, transformed(column.name(), result, byColumn.get(column)));
    }
    this.cells = columns.stream().map(column -> requireNonNull(byColumn.get(column))).toList();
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
    return cells.get(column).nullValue();
  }

  /**
   * Hands over the batch's rows, but for those that the filter function leaves out, in one reused
   * array. A multi-value is an array itself.
   */
  public void convert(Batch batch, Consumer<@Nullable Object[]> sink) {
    // Batches come on the lake's threads, whose class loader has none of Pinot's functions.
    Thread thread = Thread.currentThread();
    ClassLoader lakes = thread.getContextClassLoader();
    thread.setContextClassLoader(Schema.class.getClassLoader());
    try {
      @Nullable Object[] row = new Object[cells.size()];
      for (int index = 0; index < batch.rows(); index++) {
        if (evaluation.keeps(batch, index)) {
          for (int i = 0; i < row.length; i++) {
            row[i] = cells.get(i).value().at(batch, index);
          }
          sink.accept(row);
        }
      }
    } finally {
      thread.setContextClassLoader(lakes);
    }
  }

  private static Cell fed(ColumnValueConverter conversion, int position) {
    Type type = conversion.source().type();
    return new Cell(
        conversion.nullValue(),
        (batch, row) -> conversion.apply(batch.columns().get(position).get(row, type)));
  }

  private Cell transformed(String column, TransformResultConverter result, @Nullable Cell fed) {
    return new Cell(
        result.nullValue(),
        (batch, row) ->
            fed != null && !evaluation.computed(column)
                ? fed.value().at(batch, row)
                : result.stored(evaluation.result(column)));
  }
}
