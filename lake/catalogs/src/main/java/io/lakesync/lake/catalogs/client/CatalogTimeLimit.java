package io.lakesync.lake.catalogs.client;

import io.lakesync.lake.common.ReadRefusedException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs a catalog's requests under an overall time limit. A client alone would wait as long as a
 * Retry-After header asks, or as long as a response keeps trickling in.
 */
public final class CatalogTimeLimit {
  private CatalogTimeLimit() {}

  /** An unchecked exception of the requests passes through unchanged. */
  public static <T> T within(Duration limit, Callable<T> requests) {
    FutureTask<T> task = new FutureTask<>(requests);
    Thread thread = new Thread(task, "lakesync-catalog");
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      throw new ReadRefusedException(
          "the catalog did not give the table within %s s. If that lasts, check the service."
              .formatted(limit.toSeconds()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ReadRefusedException("the wait for the catalog was stopped. The next run retries.");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : new IllegalStateException(e);
    } finally {
      task.cancel(true);
    }
  }
}
