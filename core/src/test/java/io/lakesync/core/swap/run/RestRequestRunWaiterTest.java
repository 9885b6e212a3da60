package io.lakesync.core.swap.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RestRequestRunWaiterTest {
  private static final Duration FOR_EVER = Duration.ofDays(1);

  private final RestRequestRunWaiter requests = new RestRequestRunWaiter(2);
  private final Object pinotsLock = new Object();

  @Test
  void onlyAThreadThatAnswersARequestMayWait() {
    assertThat(requests.timeLeft()).isZero();
    requests.begin(FOR_EVER, false);
    assertThat(requests.timeLeft()).isPositive();
    assertThat(CompletableFuture.supplyAsync(requests::timeLeft).join()).isZero();
    requests.end();
    assertThat(requests.timeLeft()).isZero();
  }

  @Test
  void pinotsLockIsFreeWhileARequestWaitsForItsRun() throws InterruptedException {
    CompletableFuture<String> run = new CompletableFuture<>();
    Thread request = waitInsideTheLock(run);

    synchronized (pinotsLock) {
      assertThat(request.isAlive()).isTrue();
    }
    run.completeExceptionally(new IllegalStateException());
    request.join();
  }

  @Test
  void theOldestRequestGivesWayWhenTooManyWait() throws InterruptedException {
    CompletableFuture<String> silent = new CompletableFuture<>();
    Thread first = waitInsideTheLock(silent);
    Thread second = waitInsideTheLock(silent);
    Thread third = waitInsideTheLock(silent);

    first.join();
    assertThat(second.isAlive() && third.isAlive()).isTrue();
    silent.complete("at last");
    second.join();
    third.join();
  }

  private Thread waitInsideTheLock(CompletableFuture<String> run) throws InterruptedException {
    requests.setTaskLock(pinotsLock);
    Thread request =
        new Thread(
            () -> {
              requests.begin(FOR_EVER, true);
              synchronized (pinotsLock) {
                requests.await(run, FOR_EVER);
              }
            });
    request.start();
    while (request.getState() != Thread.State.TIMED_WAITING) {
      Thread.sleep(1);
    }
    return request;
  }
}
