package io.lakesync.core.swap.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The time-out only ends a test that hangs. No assertion depends on speed. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BackgroundRunSchedulerTest {
  private static final Duration FOR_EVER = Duration.ofDays(1);

  private final RestRequestRunWaiter requests = new RestRequestRunWaiter(2);
  private final BackgroundRunScheduler<String> scheduler =
      new BackgroundRunScheduler<>(requests, FOR_EVER);

  /** The jobs that were submitted from the background. */
  private final BlockingQueue<List<String>> submitted = new LinkedBlockingQueue<>();

  @Test
  void aCronScheduleWaitsForNoRunAndASilentSourceHoldsUpNoOther() throws Exception {
    FakeRun silent = new FakeRun("silent");
    FakeRun healthy = new FakeRun("healthy");

    assertThat(schedule(silent, healthy)).isEmpty();

    healthy.finish();
    assertThat(submitted.take()).containsExactly("healthy");
    silent.finish();
    assertThat(submitted.take()).containsExactly("silent");
  }

  @Test
  void aRequestGetsOneTablesTasksAndTheOthersHaveJobsOfTheirOwn() throws Exception {
    requests.begin(FOR_EVER, false);
    FakeRun upToDate = new FakeRun("up to date");
    upToDate.result.complete(List.of());

    assertThat(schedule(upToDate, new FakeRun("a").finish(), new FakeRun("b").finish()))
        .containsExactly("a");
    assertThat(submitted.take()).containsExactly("b");
    assertThat(submitted).isEmpty();
  }

  @Test
  void tasksThatPinotWouldNotQueueAreSubmittedFromTheBackground() throws Exception {
    requests.begin(FOR_EVER, false);
    FakeRun tagged = new FakeRun("tagged").finish();
    tagged.pinotCanQueue = false;

    assertThat(schedule(tagged)).isEmpty();
    assertThat(submitted.take()).containsExactly("tagged");
  }

  @Test
  void aTableHasOneRunAtATime() throws Exception {
    FakeRun first = new FakeRun("orders");
    FakeRun during = new FakeRun("orders").finish();
    schedule(first);

    assertThat(scheduler.execute(during, FOR_EVER)).isEmpty();
    first.finish();
    submitted.take();

    assertThat(during.started).isFalse();
    assertThat(scheduler.execute(new FakeRun("orders").finish(), FOR_EVER))
        .containsExactly("orders");
  }

  @Test
  void aFailureReachesAnExecuteRequestButStopsNoOtherTableOrLaterRun() {
    requests.begin(FOR_EVER, false);
    FakeRun failing = new FakeRun("orders");
    failing.result.completeExceptionally(new Refusal("No such bucket."));

    assertThatThrownBy(() -> scheduler.execute(failing, FOR_EVER))
        .isInstanceOf(Refusal.class)
        .hasMessage("No such bucket.");
    assertThat(schedule(failing, new FakeRun("other").finish())).containsExactly("other");
    assertThat(schedule(new FakeRun("orders").finish())).containsExactly("orders");
  }

  @Test
  void noRequestWaitsBehindASwapThatIsUnderWay() throws Exception {
    FakeRun run = new FakeRun("orders");
    run.swapUnderWay = true;

    assertThat(scheduler.execute(run, FOR_EVER)).isEmpty();

    run.finish();
    assertThat(submitted.take()).containsExactly("orders");
  }

  @Test
  void runsDoNotPileUpBehindASubmissionThatHangs() throws Exception {
    FakeRun stuck = new FakeRun("orders").finish();
    stuck.swapUnderWay = true;
    stuck.submissionEnds = new CompletableFuture<>();
    FakeRun next = new FakeRun("orders").finish();
    schedule(stuck);
    submitted.take();

    assertThat(scheduler.execute(next, FOR_EVER)).isEmpty();
    assertThat(next.started).isFalse();
    stuck.submissionEnds.complete(true);
  }

  @Test
  void aRunThatHangsIsInterruptedAtTheLimit() {
    BackgroundRunScheduler<String> impatient =
        new BackgroundRunScheduler<>(requests, Duration.ofMillis(1));

    assertThatThrownBy(() -> impatient.execute(new FakeRun("orders"), FOR_EVER))
        .hasMessage("Interrupted.");
  }

  @Test
  void tasksAreSubmittedExactlyOnceWhenARunEndsJustAsTheWaitDoes() throws Exception {
    Random random = new Random(1);
    List<String> expected = IntStream.range(0, 2000).mapToObj(i -> "table" + i).toList();
    List<String> tasks = new ArrayList<>();
    for (String table : expected) {
      FakeRun run = new FakeRun(table).finish();
      run.swapUnderWay = random.nextInt(4) == 0;
      tasks.addAll(scheduler.execute(run, Duration.ofNanos(random.nextInt(2) * 100_000L)));
    }
    while (tasks.size() < expected.size()) {
      tasks.addAll(submitted.take());
    }

    assertThat(tasks).doesNotHaveDuplicates().hasSameSizeAs(expected);
    assertThat(submitted).isEmpty();
  }

  private List<String> schedule(FakeRun... runs) {
    List<String> job = new ArrayList<>();
    scheduler.schedule(List.of(runs), job);
    return job;
  }

  /** A run that lasts until the test ends it. Its one task is named as its table is. */
  private final class FakeRun implements BackgroundRunScheduler.TableRun<String> {
    final CompletableFuture<List<String>> result = new CompletableFuture<>();
    final String table;
    boolean swapUnderWay;
    boolean pinotCanQueue = true;
    CompletableFuture<Boolean> submissionEnds = CompletableFuture.completedFuture(true);
    volatile boolean started;

    FakeRun(String table) {
      this.table = table;
    }

    FakeRun finish() {
      result.complete(List.of(table));
      return this;
    }

    @Override
    public String table() {
      return table;
    }

    @Override
    public boolean hasSwapUnderWay() {
      return swapUnderWay;
    }

    @Override
    public List<String> run() {
      started = true;
      try {
        return result.get();
      } catch (ExecutionException e) {
        throw (Refusal) e.getCause();
      } catch (InterruptedException e) {
        throw new Refusal("Interrupted.", e);
      }
    }

    @Override
    public boolean pinotCanQueue() {
      return pinotCanQueue;
    }

    @Override
    public void submit(List<String> tasks) {
      submitted.add(tasks);
      submissionEnds.join();
    }
  }
}
