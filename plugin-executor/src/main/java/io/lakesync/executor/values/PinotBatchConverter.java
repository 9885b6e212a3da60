package io.lakesync.executor.values;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.segment.StoredValueConverter;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Turns source batches into batches with one vector for each Pinot column. One thread at a time may
 * use it.
 */
public final class PinotBatchConverter {
  private final PinotRowConverter rows;
  private final boolean transformed;
  private final List<StoredValueConverter> converters = new ArrayList<>();

  public PinotBatchConverter(Recipe recipe, Schema schema) {
    this.rows = new PinotRowConverter(recipe, schema);
    this.transformed =
        !recipe.transforms().steps().isEmpty() || !recipe.transforms().filter().isEmpty();
    for (int i = 0; i < rows.columns().size(); i++) {
      PinotColumn column = rows.columns().get(i);
      converters.add(
          transformed
              ? new Unchanged(column, rows.nullValue(i))
              : new ColumnValueConverter(
                  recipe.feeds().stream()
                      .filter(feed -> feed.column().equals(column))
                      .findAny()
                      .orElseThrow(),
                  schema.getFieldSpecFor(column.name()).getDefaultNullValue()));
    }
  }

  /** The source columns that each batch must start with, in order. */
  public List<Field> sources() {
    return rows.sources();
  }

  /** One for each vector of the converted batches. */
  public List<StoredValueConverter> converters() {
    return converters;
  }

  public void convert(Batch source, Consumer<ConvertedBatch> sink) {
    if (!transformed) {
      List<Vector> vectors =
          converters.stream()
              .map(converter -> source.columns().get(sources().indexOf(converter.source())))
              .toList();
      sink.accept(new ConvertedBatch(new Batch(source.rows(), vectors), null));
      return;
    }
    List<@Nullable Object[]> kept = new ArrayList<>();
    BitSet dropped = rows.convert(source, row -> kept.add(row.clone()));
    List<Vector> vectors =
        IntStream.range(0, converters.size())
            .<Vector>mapToObj(i -> new Vector.Boxed(kept.stream().map(row -> row[i]).toArray()))
            .toList();
    dropped.flip(0, source.rows());
    sink.accept(new ConvertedBatch(new Batch(kept.size(), vectors), dropped.stream().toArray()));
  }

  private record Unchanged(PinotColumn column, Object nullValue) implements StoredValueConverter {
    @Override
    public Field source() {
      return Field.of(column.name(), Type.of(Type.Kind.VARIANT));
    }

    @Override
    public Optional<LongUnaryOperator> timeCounter() {
      return Optional.empty();
    }

    @Override
    public @Nullable Object apply(@Nullable Object stored) {
      return stored;
    }
  }
}
