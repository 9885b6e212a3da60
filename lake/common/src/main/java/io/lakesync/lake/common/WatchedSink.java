package io.lakesync.lake.common;

import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A caller's sink, whose failure must not be taken for the table's. */
public final class WatchedSink<T> implements Consumer<T> {
  private final Consumer<T> sink;
  private @Nullable RuntimeException failure;

  public WatchedSink(Consumer<T> sink) {
    this.sink = sink;
  }

  @Override
  public void accept(T item) {
    try {
      sink.accept(item);
    } catch (RuntimeException e) {
      failure = e;
      throw e;
    }
  }

  /** What the sink threw, however a library wrapped it since. */
  public Optional<RuntimeException> failure() {
    return Optional.ofNullable(failure);
  }
}
