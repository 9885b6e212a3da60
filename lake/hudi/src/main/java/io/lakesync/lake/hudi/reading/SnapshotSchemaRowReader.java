package io.lakesync.lake.hudi.reading;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Vector;
import io.lakesync.lake.hudi.files.WriterSchemaRowReader;
import io.lakesync.lake.hudi.merging.RecordChange;
import io.lakesync.lake.hudi.schema.AvroColumn;
import io.lakesync.lake.hudi.schema.AvroValueConverter;
import io.lakesync.lake.hudi.schema.HudiSchemaWithNameHistory;
import io.lakesync.lake.hudi.schema.SchemaEvolutionConverter;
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

/**
 * Reads the requested columns from a base file or a log block, and converts them to the snapshot's
 * schema. It also fills in partition values and columns that were added later.
 */
final class SnapshotSchemaRowReader {
  private final HudiSchemaWithNameHistory schema;
  private final List<AvroColumn> requested;
  private final Map<String, Optional<Object>> fromPath;

  SnapshotSchemaRowReader(
      HudiSchemaWithNameHistory schema,
      List<AvroColumn> requested,
      Map<String, Optional<Object>> fromPath) {
    this.schema = schema;
    this.requested = requested;
    this.fromPath = fromPath;
  }

  /**
   * Passes the rows to the sink in batches.
   *
   * @param instant the write that stored the rows
   * @param partial whether the rows are partial updates, so that a missing column is {@link
   *     RecordChange.Placeholder#UNCHANGED}
   */
  void read(WriterSchemaRowReader rows, String instant, boolean partial, Consumer<Batch> sink)
      throws IOException {
    SchemaEvolutionConverter evolution = new SchemaEvolutionConverter(schema, instant);
    List<AvroColumn> stored = rows.columns();
    List<AvroColumn> toRead = new ArrayList<>();
    List<Function<Batch, Vector>> outputs = new ArrayList<>();
    for (AvroColumn column : requested) {
      Optional<AvroColumn> source = evolution.source(stored, column);
      if (fromPath.containsKey(column.name())) {
        outputs.add(constant(fromPath.get(column.name()).orElse(null)));
      } else if (source.isEmpty()) {
        outputs.add(
            constant(partial ? RecordChange.Placeholder.UNCHANGED : valueOfMissing(rows, column)));
      } else {
        outputs.add(
            evolved(toRead.size(), source.get(), evolution.conversion(source.get(), column)));
        toRead.add(source.get());
      }
    }
    rows.read(
        toRead,
        batch ->
            sink.accept(
                new Batch(batch.rows(), outputs.stream().map(out -> out.apply(batch)).toList())));
  }

  /** Like {@link #read}, but passes one row at a time. */
  void readRows(
      WriterSchemaRowReader rows,
      String instant,
      boolean partial,
      Consumer<@Nullable Object[]> sink)
      throws IOException {
    read(
        rows,
        instant,
        partial,
        batch -> {
          for (int row = 0; row < batch.rows(); row++) {
            @Nullable Object[] values = new Object[requested.size()];
            for (int i = 0; i < values.length; i++) {
              values[i] = batch.columns().get(i).get(row, requested.get(i).type());
            }
            sink.accept(values);
          }
        });
  }

  private @Nullable Object valueOfMissing(WriterSchemaRowReader rows, AvroColumn column) {
    Schema.Field declared = schema.avro().getField(column.name());
    return declared == null
        ? null
        : new AvroValueConverter(column).fromAvro(rows.valueOfMissing(declared));
  }

  private static Function<Batch, Vector> constant(@Nullable Object value) {
    return batch -> new Vector.Boxed(Collections.nCopies(batch.rows(), value).toArray());
  }

  private static Function<Batch, Vector> evolved(
      int position, AvroColumn stored, SchemaEvolutionConverter.ValueConversion step) {
    if (step == SchemaEvolutionConverter.NONE) {
      return batch -> batch.columns().get(position);
    }
    return batch -> {
      @Nullable Object[] values = new Object[batch.rows()];
      Vector vector = batch.columns().get(position);
      Arrays.setAll(values, row -> step.applyOrNull(vector.get(row, stored.type())));
      return new Vector.Boxed(values);
    };
  }
}
