package io.lakesync.generator.status;

import io.lakesync.core.BackgroundThreads;
import io.lakesync.generator.table.ConfiguredMirror;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.apache.pinot.spi.data.Schema;

/**
 * Work on sources, off the controller's request threads. Whoever asks what is already being worked
 * out shares the answer, so a hung source holds one thread however often it is asked about.
 */
public final class SingleFlight<T> {
  private final Map<List<Object>, CompletableFuture<T>> inFlight = new ConcurrentHashMap<>();
  private final Duration limit;

  /** Work is interrupted at the limit, or one call that hangs would answer for all later ones. */
  public SingleFlight(Duration limit) {
    this.limit = limit;
  }

  /**
   * A future of the caller's own, which it may give up on.
   *
   * @param state whatever the answer depends on besides the source, the config and the schema
   */
  public CompletableFuture<T> join(ConfiguredMirror mirror, Object state, Supplier<T> work) {
    Optional<String> schema =
        Optional.ofNullable(mirror.table().pinot().getTableSchema(mirror.table().name()))
            .map(Schema::toSingleLineJsonString);
    return join(List.of(mirror.config().toJsonString(), schema, state), work);
  }

  CompletableFuture<T> join(List<Object> key, Supplier<T> work) {
    return inFlight.computeIfAbsent(key, none -> start(key, work)).copy();
  }

  private CompletableFuture<T> start(List<Object> key, Supplier<T> work) {
    Executor limited =
        task -> BackgroundThreads.WORKERS.execute(() -> BackgroundThreads.within(limit, task));
    return CompletableFuture.supplyAsync(() -> land(key, work), limited);
  }

  private T land(List<Object> key, Supplier<T> work) {
    try {
      return work.get();
    } finally {
      inFlight.remove(key);
    }
  }
}
