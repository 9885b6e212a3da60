package io.lakesync.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PerMirrorCommandRunnerTest {
  @Test
  void everyMirrorBeginsWhileTheOthersStillWait() throws InterruptedException {
    List<String> tables = IntStream.range(0, 40).mapToObj(i -> "t" + i).toList();
    CountDownLatch begun = new CountDownLatch(tables.size());
    StringWriter err = new StringWriter();

    int code =
        new PerMirrorCommandRunner(new PrintWriter(err, true))
            .run(
                tables,
                table -> {
                  begun.countDown();
                  begun.await();
                  return 0;
                },
                Duration.ofSeconds(30),
                table -> table + " is late");

    assertThat(err.toString()).isEmpty();
    assertThat(code).isZero();
  }
}
