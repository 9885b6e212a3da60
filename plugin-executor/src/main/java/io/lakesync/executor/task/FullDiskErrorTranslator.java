package io.lakesync.executor.task;

import io.lakesync.core.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Recognizes a failure caused by a full scratch disk, anywhere in its chain of causes. */
final class FullDiskErrorTranslator {
  /** The operating system's messages. Java has no exception type for a full disk. */
  private static final List<String> SYSTEM_ERRORS =
      List.of("No space left on device", "Disk quota exceeded");

  /**
   * The JVM's message when a write to a memory-mapped file fails. Pinot's index creators use those.
   */
  private static final String MAPPED_WRITE_ERROR = "unsafe memory access";

  private FullDiskErrorTranslator() {}

  /**
   * Turns a full-disk failure into a refusal that names the folder and the remedy. Any other
   * failure, and one that is already a refusal, is returned unchanged.
   */
  static Throwable explain(Throwable failure, String minion, Path folder) {
    return !(failure instanceof Refusal)
            && ExceptionUtils.getThrowableList(failure).stream()
                .anyMatch(FullDiskErrorTranslator::isFullDiskError)
        ? new Refusal(
            "%s has no room left in %s. Free that disk, point the minion's dataDir to a larger one, or lower lakesync.segment.targetSize."
                .formatted(minion, folder.toAbsolutePath()),
            failure)
        : failure;
  }

  private static boolean isFullDiskError(Throwable cause) {
    String message = String.valueOf(cause.getMessage());
    return (cause instanceof IOException && SYSTEM_ERRORS.stream().anyMatch(message::contains))
        || (cause instanceof InternalError && message.contains(MAPPED_WRITE_ERROR));
  }
}
