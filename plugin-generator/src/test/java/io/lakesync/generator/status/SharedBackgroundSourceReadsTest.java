package io.lakesync.generator.status;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class SharedBackgroundSourceReadsTest {
  private static final List<Object> KEY = List.of("orders");

  private final Semaphore source = new Semaphore(0);

  @Test
  void callersShareTheWorkAndOneMayGiveUpAlone() throws Exception {
    SharedBackgroundSourceReads<String> flights =
        new SharedBackgroundSourceReads<>(Duration.ofHours(1));
    CompletableFuture<String> first = flights.join(KEY, this::ask);
    CompletableFuture<String> second = flights.join(KEY, () -> "asked again");

    first.complete("gave up");
    source.release();

    assertThat(second.get(1, TimeUnit.MINUTES)).isEqualTo("answered");
  }

  @Test
  void workThatHangsIsStoppedAndTheNextCallerAsksAgain() throws Exception {
    SharedBackgroundSourceReads<String> flights =
        new SharedBackgroundSourceReads<>(Duration.ofMillis(10));

    assertThat(flights.join(KEY, this::ask).get(1, TimeUnit.MINUTES)).isEqualTo("stopped");
    assertThat(flights.join(KEY, () -> "again").get(1, TimeUnit.MINUTES)).isEqualTo("again");
  }

  private String ask() {
    try {
      source.acquire();
      return "answered";
    } catch (InterruptedException e) {
      return "stopped";
    }
  }
}
