package io.lakesync.core.swap.run;

import io.lakesync.core.ControllerThreadsAndTimeouts;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Lets a REST request for tasks wait for its run, so that the answer can name the job.
 *
 * <p>Pinot calls a generator inside a controller-wide lock. Every other table's schedule needs that
 * lock, and so does the thread that delivers the brokers' replies, so the wait releases it.
 */
public final class RestRequestRunWaiter {
  /** How long a request for one table's tasks waits. */
  public static final Duration ONE_TABLE_WAIT = Duration.ofSeconds(15);

  /**
   * How long a request for all tables waits in total. It is short because Pinot 1.x starts the
   * tables' runs one after the other.
   */
  public static final Duration ALL_TABLES_WAIT = Duration.ofSeconds(2);

  /**
   * The controller's one instance. With Pinot's defaults, at most half its HTTP threads may wait.
   */
  public static final RestRequestRunWaiter CONTROLLER =
      new RestRequestRunWaiter(Runtime.getRuntime().availableProcessors());

  @SuppressWarnings("ThreadLocalUsage") // The controller has one instance.
  private final ThreadLocal<Request> current =
      ThreadLocal.withInitial(() -> new Request(System.nanoTime(), false));

  private final int maxWaiting;

  /** The waits that block a request thread, oldest first. Completing a future ends its wait. */
  private final Deque<CompletableFuture<Void>> waiting = new ArrayDeque<>();

  private volatile Object taskLock = new Object();

  private record Request(long deadline, boolean holdsRequestThread) {}

  RestRequestRunWaiter(int maxWaiting) {
    this.maxWaiting = maxWaiting;
  }

  /** Names the object whose monitor Pinot holds while it generates tasks. */
  public void setTaskLock(Object lock) {
    taskLock = lock;
  }

  /**
   * Marks this thread as answering a request that waits this long, until {@link #end}.
   *
   * @param holdsRequestThread whether this is one of the controller's few HTTP threads, as in Pinot
   *     0.11
   */
  public void begin(Duration wait, boolean holdsRequestThread) {
    current.set(new Request(System.nanoTime() + wait.toNanos(), holdsRequestThread));
  }

  public void end() {
    current.remove();
  }

  /** How much longer this thread's request may wait. A schedule has no request, and never waits. */
  Duration timeLeft() {
    long end = current.get().deadline();
    return Duration.ofNanos(Math.max(0, end - System.nanoTime()));
  }

  /**
   * Returns when the run has ended, the time is up, or newer requests need the place. Pinot's lock
   * is free meanwhile: waiting on a monitor releases it, however often the thread has entered it.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The callbacks only pass on a signal.
  void await(CompletableFuture<?> run, Duration limit) {
    if (run.isDone() || limit.isZero()) {
      return;
    }
    long end = System.nanoTime() + limit.toNanos();
    Object lock = taskLock;
    CompletableFuture<Void> over = new CompletableFuture<>();
    run.whenComplete((result, failure) -> over.complete(null));
    over.thenRunAsync(() -> wake(lock), ControllerThreadsAndTimeouts.WORKERS);
    if (current.get().holdsRequestThread()) {
      enter(over);
    }
    try {
      synchronized (lock) {
        while (!over.isDone() && end - System.nanoTime() > 0) {
          TimeUnit.NANOSECONDS.timedWait(lock, end - System.nanoTime());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      leave(over);
    }
  }

  /** The oldest request gives way, since its source is the likeliest to be silent. */
  private synchronized void enter(CompletableFuture<Void> over) {
    waiting.addLast(over);
    if (waiting.size() > maxWaiting) {
      waiting.removeFirst().complete(null);
    }
  }

  private synchronized void leave(CompletableFuture<Void> over) {
    over.complete(null);
    waiting.removeIf(CompletableFuture::isDone);
  }

  private static void wake(Object lock) {
    synchronized (lock) {
      lock.notifyAll();
    }
  }
}
