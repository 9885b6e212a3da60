package io.lakesync.executor.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class ParallelJobsTest {
  @Test
  void aFailureLetsTheJobsUnderWayFinishAndStartsNoMore() {
    CountDownLatch secondBegan = new CountDownLatch(1);
    CompletableFuture<Thread> failing = new CompletableFuture<>();
    Set<Integer> finished = ConcurrentHashMap.newKeySet();

    assertThatThrownBy(
            () ->
                ParallelJobs.forEach(
                    10,
                    2,
                    job -> {
                      if (job == 0) {
                        secondBegan.await();
                        failing.complete(Thread.currentThread());
                        throw new IOException("first");
                      }
                      secondBegan.countDown();
                      failing.get().join();
                      finished.add(job);
                    }))
        .isInstanceOf(IOException.class);
    assertThat(finished).containsExactly(1);
  }

  @Test
  void anInterruptReachesTheJobsAndTheCallOutlastsThem() {
    Thread caller = Thread.currentThread();
    AtomicBoolean cleanedUp = new AtomicBoolean();

    assertThatThrownBy(
            () ->
                ParallelJobs.forEach(
                    1,
                    1,
                    job -> {
                      try {
                        caller.interrupt();
                        new CountDownLatch(1).await();
                      } finally {
                        cleanedUp.set(true);
                      }
                    }))
        .isInstanceOf(InterruptedException.class);
    assertThat(cleanedUp).isTrue();
  }
}
