package io.lakesync.lake.iceberg;

import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.common.FailureRecordingSink;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.common.TableReadCallable;
import io.lakesync.lake.iceberg.source.TableMetadataAndStorage;
import java.io.IOException;
import java.util.function.Consumer;

/**
 * Turns a failure to read an Iceberg table into a {@link LakeException} with a message for the
 * user.
 */
record IcebergErrorExplainer(Location location, TableMetadataAndStorage source) {

  /** Work that reads from the table and passes its results to a sink. */
  interface Producer<T> {
    void run(Consumer<T> sink) throws IOException;
  }

  <T> T explained(TableReadCallable<T> step) {
    try {
      return step.run();
    } catch (IOException | RuntimeException e) {
      throw explain(e);
    }
  }

  /**
   * Runs the work and explains its failure. An exception that the sink throws passes through
   * unchanged.
   */
  <T> void runInto(Consumer<T> sink, Producer<T> feed) {
    FailureRecordingSink<T> watched = new FailureRecordingSink<>(sink);
    try {
      feed.run(watched);
    } catch (IOException | RuntimeException e) {
      throw watched.failure().orElseGet(() -> explain(e));
    }
  }

  /** Like {@link #runInto}, but omits the text of the library's errors, which may quote a row. */
  <T> void runLibraryInto(String file, Consumer<T> sink, Producer<T> feed) {
    runInto(
        sink,
        watched -> {
          try {
            feed.run(watched);
          } catch (ReadRefusedException e) {
            throw e;
          } catch (IOException | RuntimeException e) {
            throw source.storageOf(file).explainLibraryFailure(e, "Iceberg's reader", file);
          }
        });
  }

  private LakeException explain(Exception failure) {
    return source.explain(
        failure instanceof ReadRefusedException
            ? new LakeException(
                "Cannot read the Iceberg table " + location + ": " + failure.getMessage())
            : failure);
  }
}
