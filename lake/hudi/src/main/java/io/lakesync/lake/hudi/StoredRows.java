package io.lakesync.lake.hudi;

import io.lakesync.lake.api.Batch;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The rows of a base file or a log block, in the schema that they were written with. */
interface StoredRows extends Closeable {
  List<Column> columns();

  /** Hands over some of the {@link #columns}, in stored order. */
  void read(List<Column> columns, Consumer<Batch> sink) throws IOException;

  /** What stands for a column that was added to the table later, in Avro's classes. */
  default @Nullable Object valueOfMissing(Schema.Field column) {
    return null;
  }
}
