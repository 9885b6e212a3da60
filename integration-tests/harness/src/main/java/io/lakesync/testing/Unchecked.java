package io.lakesync.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Callable;

/** Makes checked exceptions unchecked: a test has no answer to them but to fail. */
public final class Unchecked {
  /** A step with no result. */
  public interface Step {
    void run() throws Exception;
  }

  private Unchecked() {}

  public static <T> T get(Callable<T> step) {
    try {
      return step.call();
    } catch (RuntimeException e) {
      throw e;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  public static void run(Step step) {
    get(
        () -> {
          step.run();
          return true;
        });
  }
}
