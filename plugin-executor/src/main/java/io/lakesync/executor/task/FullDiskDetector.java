package io.lakesync.executor.task;

import io.lakesync.core.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Recognises a failure that comes of a full scratch disk, under whatever wraps it. */
final class FullDiskDetector {
  /** Java has no exception of its own for these, and passes on the system's words. */
  private static final List<String> SYSTEM_ERRORS =
      List.of("No space left on device", "Disk quota exceeded");

  /** What a write to a memory-mapped file gives, as Pinot's index builders make them. */
  private static final String MAPPED_WRITE_ERROR = "unsafe memory access";

  private FullDiskDetector() {}

  /**
   * A refusal that names the place and the remedy, or else the failure as it is. One that is a
   * refusal already has named its own place.
   */
  static Throwable explain(Throwable failure, String minion, Path folder) {
    return !(failure instanceof Refusal)
            && ExceptionUtils.getThrowableList(failure).stream()
                .anyMatch(FullDiskDetector::tellsOfIt)
        ? new Refusal(
            "%s has no room left in %s. Free that disk, point the minion's dataDir to a larger one, or lower lakesync.segment.targetSize."
                .formatted(minion, folder.toAbsolutePath()),
            failure)
        : failure;
  }

  private static boolean tellsOfIt(Throwable cause) {
    String message = String.valueOf(cause.getMessage());
    return (cause instanceof IOException && SYSTEM_ERRORS.stream().anyMatch(message::contains))
        || (cause instanceof InternalError && message.contains(MAPPED_WRITE_ERROR));
  }
}
