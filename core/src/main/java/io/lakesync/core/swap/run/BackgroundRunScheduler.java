package io.lakesync.core.swap.run;

import static java.util.Objects.requireNonNull;

import io.lakesync.core.ControllerThreadsAndTimeouts;
import io.lakesync.core.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Starts runs when Pinot asks a task generator for tasks, and gets each run's tasks submitted
 * exactly once.
 *
 * <p>Pinot holds a controller-wide lock while it asks, so a slow source would hold up every table.
 * Each run therefore has a thread of its own. Its tasks go back to Pinot only if a REST request is
 * waiting for them and the run ends in time; otherwise they are submitted from the background.
 *
 * @param <T> Pinot's type of a task
 */
public final class BackgroundRunScheduler<T> {
  /** One table's run, not yet started. */
  public interface TableRun<T> {
    String table();

    /** Whether the table has a swap that is open, or that the brokers have yet to confirm. */
    boolean hasSwapUnderWay();

    /** Runs and returns the tasks. It records its own failure, and then throws it. */
    List<T> run();

    /** Whether Pinot would queue the tasks for the right minions, if it were handed them. */
    boolean pinotCanQueue();

    /** Submits the tasks as a job of their own. It logs its own failure. */
    void submit(List<T> tasks);
  }

  private final RestRequestRunWaiter requests;
  private final Duration runLimit;
  private final Set<String> running = ConcurrentHashMap.newKeySet();

  /** A run that takes longer than the limit is interrupted. */
  public BackgroundRunScheduler(RestRequestRunWaiter requests, Duration runLimit) {
    this.requests = requests;
    this.runLimit = runLimit;
  }

  /**
   * Serves a cron schedule, or {@code /tasks/schedule}. One table's failure does not stop the rest.
   *
   * @param job the tasks that Pinot will submit as one job. It gets one table's at most, since a
   *     minion takes a job's tasks in turn, and one that hangs would hold up the other tables.
   */
  public void schedule(List<? extends TableRun<T>> runs, List<T> job) {
    List<CompletableFuture<List<T>>> answers =
        runs.stream().map(run -> start(run).exceptionally(recorded -> List.of())).toList();
    for (int i = 0; i < runs.size(); i++) {
      TableRun<T> run = runs.get(i);
      if (job.isEmpty() && run.pinotCanQueue()) {
        job.addAll(await(run, answers.get(i), requests.timeLeft()));
      } else {
        submitWhenDone(run, answers.get(i));
        requests.await(answers.get(i), requests.timeLeft());
      }
    }
  }

  /** Starts a run that Pinot has not asked for, and submits its tasks. */
  public void startInBackground(TableRun<T> run) {
    submitWhenDone(run, start(run));
  }

  /**
   * Serves {@code /tasks/execute}: returns the run's tasks if it ends in time, or else none.
   *
   * @throws Refusal if the run fails in that time
   */
  public List<T> execute(TableRun<T> run, Duration wait) {
    return await(run, start(run), wait);
  }

  /**
   * Returns the tasks that remain to be submitted. A table has one run at a time, and a trigger
   * that comes during one gets none.
   */
  private CompletableFuture<List<T>> start(TableRun<T> run) {
    if (!running.add(run.table())) {
      return CompletableFuture.completedFuture(List.of());
    }
    CompletableFuture<List<T>> answer = new CompletableFuture<>();
    ControllerThreadsAndTimeouts.WORKERS.execute(
        () -> {
          try {
            answer.complete(runAlone(run, answer));
          } catch (RuntimeException | Error e) {
            answer.completeExceptionally(e);
          }
        });
    return answer;
  }

  private List<T> runAlone(TableRun<T> run, CompletableFuture<List<T>> answer) {
    try {
      return ControllerThreadsAndTimeouts.within(runLimit, () -> tasksForPinot(run, answer));
    } finally {
      running.remove(run.table());
    }
  }

  /**
   * Finishing an earlier swap may mean waiting for brokers, which no request should wait for. So
   * such a run answers at once, and submits its own tasks. It counts as running until it has, so
   * that runs do not pile up behind a submission that hangs.
   */
  private List<T> tasksForPinot(TableRun<T> run, CompletableFuture<List<T>> answer) {
    if (!run.hasSwapUnderWay()) {
      return run.run();
    }
    answer.complete(List.of());
    submit(run, run.run());
    return List.of();
  }

  private List<T> await(TableRun<T> run, CompletableFuture<List<T>> answer, Duration wait) {
    requests.await(answer, wait);
    if (!answer.isDone()) {
      submitWhenDone(run, answer);
      return List.of();
    }
    try {
      return answer.join();
    } catch (CompletionException e) {
      throw new Refusal(String.valueOf(requireNonNull(e.getCause()).getMessage()), e);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The run and the submission log their failures.
  private void submitWhenDone(TableRun<T> run, CompletableFuture<List<T>> answer) {
    answer.thenAcceptAsync(tasks -> submit(run, tasks), ControllerThreadsAndTimeouts.WORKERS);
  }

  private void submit(TableRun<T> run, List<T> tasks) {
    if (!tasks.isEmpty()) {
      run.submit(tasks);
    }
  }
}
