package io.lakesync.lake.iceberg;

import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.common.Refusal;
import io.lakesync.lake.common.Step;
import io.lakesync.lake.common.WatchedSink;
import io.lakesync.lake.iceberg.source.Source;
import java.io.IOException;
import java.util.function.Consumer;

/** Words what goes wrong with a table for the user. */
record Faults(Location location, Source source) {

  /** Work on the table that hands its results to the caller's code. */
  interface Feed<T> {
    void run(Consumer<T> sink) throws IOException;
  }

  <T> T explained(Step<T> step) {
    try {
      return step.run();
    } catch (IOException | RuntimeException e) {
      throw explain(e);
    }
  }

  /** What the sink throws passes through unchanged. */
  <T> void feeding(Consumer<T> sink, Feed<T> feed) {
    WatchedSink<T> watched = new WatchedSink<>(sink);
    try {
      feed.run(watched);
    } catch (IOException | RuntimeException e) {
      throw watched.failure().orElseGet(() -> explain(e));
    }
  }

  /** As above, but without the library's own words, which may quote a row. */
  <T> void feedingByLibrary(String file, Consumer<T> sink, Feed<T> feed) {
    feeding(
        sink,
        watched -> {
          try {
            feed.run(watched);
          } catch (Refusal e) {
            throw e;
          } catch (IOException | RuntimeException e) {
            throw source.storageOf(file).explainLibrary(e, "Iceberg's reader", file);
          }
        });
  }

  private LakeException explain(Exception failure) {
    return source.explain(
        failure instanceof Refusal
            ? new LakeException(
                "Cannot read the Iceberg table " + location + ": " + failure.getMessage())
            : failure);
  }
}
