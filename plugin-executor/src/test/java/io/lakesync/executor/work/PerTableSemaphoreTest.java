package io.lakesync.executor.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PerTableSemaphoreTest {
  private final PerTableSemaphore limit = PerTableSemaphore.withReserve(100);
  private final List<Hung> all = new ArrayList<>();

  @AfterEach
  void endAll() {
    all.forEach(work -> work.thread.interrupt());
  }

  @Test
  void aTableThatHangsWithAllItMayTakeLeavesRoomForAnother() throws Exception {
    assertThat(hang("hung", 1000).running()).isTrue();
    assertThat(hang("hung", 1).running()).isFalse();

    assertThat(limit.within("healthy", 50, () -> "done")).isEqualTo("done");
  }

  @Test
  void allTablesTogetherKeepToTheTotalAndRoomGoesToTheOldestThatFits() throws Exception {
    Hung first = hang("a", 70);
    assertThat(hang("b", 70).running()).isTrue();
    Hung older = hang("c", 70);
    Hung newer = hang("d", 70);
    assertThat(older.running() || newer.running()).isFalse();
    assertThat(hang("e", 10).running()).isTrue();
    assertThat(hang("f", 2).running()).isFalse();

    first.cancel();
    older.began.await();
    assertThat(newer.running()).isFalse();
  }

  @Test
  void everyTableGetsOneUnitHoweverManyHang() throws Exception {
    assertThat(hang("a", 100).running() && hang("b", 50).running()).isTrue();

    assertThat(hang("c", 1).running()).isTrue();
    assertThat(hang("c", 1).running()).isFalse();
  }

  @Test
  void workThatIsCancelledWhileItWaitsTakesNothing() throws Exception {
    Hung running = hang("a", 100);
    hang("a", 100).cancel();
    running.cancel();

    assertThat(limit.within("a", 100, () -> "done")).isEqualTo("done");
  }

  /** Returns once the work either runs or waits for room. */
  private Hung hang(String table, int amount) throws InterruptedException {
    CountDownLatch began = new CountDownLatch(1);
    FutureTask<Boolean> work =
        new FutureTask<>(
            () ->
                limit.within(
                    table,
                    amount,
                    () -> {
                      began.countDown();
                      new CountDownLatch(1).await();
                      return true;
                    }));
    Hung hung = new Hung(new Thread(work), began);
    all.add(hung);
    hung.thread.start();
    while (hung.thread.getState() != Thread.State.WAITING) {
      Thread.sleep(1);
    }
    return hung;
  }

  private record Hung(Thread thread, CountDownLatch began) {
    boolean running() {
      return began.getCount() == 0;
    }

    void cancel() throws InterruptedException {
      thread.interrupt();
      thread.join();
    }
  }
}
