package io.lakesync.lake.delta.log;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.common.TableReadCallable;
import io.lakesync.lake.storage.CauseChain;
import io.lakesync.lake.storage.TableStorage;
import java.io.EOFException;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns a failure to read a Delta table into a {@link LakeException} with a message for the user.
 */
public final class DeltaErrorExplainer {
  private final TableStorage storage;

  public DeltaErrorExplainer(TableStorage storage) {
    this.storage = storage;
  }

  public <T> T explained(TableReadCallable<T> step) {
    try {
      return step.run();
    } catch (IOException | RuntimeException e) {
      throw explain(e);
    }
  }

  public LakeException explain(Throwable e) {
    return CauseChain.of(e).chain().stream()
        .takeWhile(cause -> !(cause instanceof LakeException))
        .flatMap(cause -> reason(cause).stream())
        .findFirst()
        .map(reason -> new LakeException(sentence(reason), e))
        .orElseGet(() -> storage.explain(e));
  }

  public LakeException refusal(String reason) {
    return new LakeException(sentence(reason));
  }

  public static boolean isStorageFault(@Nullable Throwable failure) {
    return failure != null
        && !(failure instanceof EOFException)
        && (failure instanceof IOException || isStorageFault(failure.getCause()));
  }

  private String sentence(String reason) {
    return "Cannot read the Delta table " + storage.root() + ": " + reason;
  }

  private static Optional<String> reason(Throwable cause) {
    String message = String.valueOf(cause.getMessage());
    if (cause instanceof ReadRefusedException) {
      return Optional.of(message);
    }
    if (cause instanceof JsonProcessingException) {
      return Optional.of(
          "its log holds incomplete JSON. If a commit is still being written, the next sync will"
              + " read it; otherwise restore the files in _delta_log.");
    }
    return Optional.empty();
  }
}
