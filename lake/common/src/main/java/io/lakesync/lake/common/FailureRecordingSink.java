package io.lakesync.lake.common;

import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Wraps a caller's sink and records what it throws, so that a failure of the sink is not reported
 * as a failure to read the table.
 */
public final class FailureRecordingSink<T> implements Consumer<T> {
  private final Consumer<T> sink;
  private @Nullable RuntimeException failure;

  public FailureRecordingSink(Consumer<T> sink) {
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

  /** The exception that the sink threw, without any wrappers that a library has added since. */
  public Optional<RuntimeException> failure() {
    return Optional.ofNullable(failure);
  }
}
