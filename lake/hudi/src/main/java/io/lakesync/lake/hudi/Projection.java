package io.lakesync.lake.hudi;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads the wanted columns of one slice from any of its files and blocks. */
final class Projection {
  private final TableSchema schema;
  private final List<Column> wanted;
  private final Map<String, Optional<Object>> fromPath;

  Projection(TableSchema schema, List<Column> wanted, Map<String, Optional<Object>> fromPath) {
    this.schema = schema;
    this.wanted = wanted;
    this.fromPath = fromPath;
  }

  /**
   * Hands over the rows in the snapshot's schema.
   *
   * @param partial whether a column that they lack is {@link Change.Gap#UNCHANGED}
   */
  void read(StoredRows rows, String instant, boolean partial, Consumer<Batch> sink)
      throws IOException {
    Evolution evolution = new Evolution(schema, instant);
    List<Column> stored = rows.columns();
    List<Column> toRead = new ArrayList<>();
    List<Function<Batch, Vector>> outputs = new ArrayList<>();
    for (Column column : wanted) {
      Optional<Column> source = evolution.source(stored, column);
      if (fromPath.containsKey(column.name())) {
        outputs.add(constant(fromPath.get(column.name()).orElse(null)));
      } else if (source.isEmpty()) {
        outputs.add(constant(partial ? Change.Gap.UNCHANGED : valueOfMissing(rows, column)));
      } else {
        outputs.add(evolved(toRead.size(), source.get(), evolution.step(source.get(), column)));
        toRead.add(source.get());
      }
    }
    rows.read(
        toRead,
        batch ->
            sink.accept(
                new Batch(batch.rows(), outputs.stream().map(out -> out.apply(batch)).toList())));
  }

  /** As {@link #read}, a row at a time. */
  void readRows(StoredRows rows, String instant, boolean partial, Consumer<@Nullable Object[]> sink)
      throws IOException {
    read(
        rows,
        instant,
        partial,
        batch -> {
          for (int row = 0; row < batch.rows(); row++) {
            @Nullable Object[] values = new Object[wanted.size()];
            for (int i = 0; i < values.length; i++) {
              values[i] = batch.columns().get(i).get(row, wanted.get(i).type());
            }
            sink.accept(values);
          }
        });
  }

  private @Nullable Object valueOfMissing(StoredRows rows, Column column) {
    Schema.Field declared = schema.avro().getField(column.name());
    return declared == null ? null : new AvroValues(column).fromAvro(rows.valueOfMissing(declared));
  }

  private static Function<Batch, Vector> constant(@Nullable Object value) {
    return batch -> new Vector.Boxed(Collections.nCopies(batch.rows(), value).toArray());
  }

  private static Function<Batch, Vector> evolved(int place, Column stored, Evolution.Step step) {
    if (step == Evolution.NONE) {
      return batch -> batch.columns().get(place);
    }
    return batch -> {
      @Nullable Object[] values = new Object[batch.rows()];
      Vector vector = batch.columns().get(place);
      Arrays.setAll(values, row -> step.applyOrNull(vector.get(row, stored.type())));
      return new Vector.Boxed(values);
    };
  }
}
