package io.lakesync.generator.status;

import io.lakesync.core.ControllerThreadsAndTimeouts;
import io.lakesync.generator.table.TableWithTaskEntry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.pinot.spi.data.Schema;

/**
 * Runs slow reads of a source off the controller's request threads. Callers that ask the same
 * question at the same time share one answer, so a hung source holds one thread however often it is
 * asked about.
 */
public final class SharedBackgroundSourceReads<T> {
  private final Map<List<Object>, CompletableFuture<T>> inFlight = new ConcurrentHashMap<>();
  private final Duration limit;

  /**
   * Work is interrupted at the limit. Otherwise every later caller would wait on one read that
   * hangs.
   */
  public SharedBackgroundSourceReads(Duration limit) {
    this.limit = limit;
  }

  /**
   * Starts the work, or joins the same work in progress. Each caller gets a future of its own,
   * which it may give up on.
   *
   * @param state whatever the answer depends on besides the source, the config and the schema
   */
  public CompletableFuture<T> join(TableWithTaskEntry mirror, Object state, Supplier<T> work) {
    Optional<String> schema =
        Optional.ofNullable(mirror.table().pinot().getTableSchema(mirror.table().name()))
            .map(Schema::toSingleLineJsonString);
    return join(List.of(mirror.config().toJsonString(), schema, state), work);
  }

  CompletableFuture<T> join(List<Object> key, Supplier<T> work) {
    return inFlight.computeIfAbsent(key, none -> start(key, work)).copy();
  }

  private CompletableFuture<T> start(List<Object> key, Supplier<T> work) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return ControllerThreadsAndTimeouts.within(limit, work);
          } finally {
            inFlight.remove(key);
          }
        },
        ControllerThreadsAndTimeouts.WORKERS);
  }
}
