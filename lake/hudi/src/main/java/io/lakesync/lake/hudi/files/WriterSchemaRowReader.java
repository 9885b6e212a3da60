package io.lakesync.lake.hudi.files;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.hudi.schema.AvroColumn;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a base file or a log block, in the schema that they were written with. */
public interface WriterSchemaRowReader extends Closeable {
  List<AvroColumn> columns();

  /** Passes the rows to the sink in stored order, with the given subset of the {@link #columns}. */
  void read(List<AvroColumn> columns, Consumer<Batch> sink) throws IOException;

  /** The value, as an Avro object, of a column that was added after these rows were written. */
  default @Nullable Object valueOfMissing(Schema.Field column) {
    return null;
  }
}
