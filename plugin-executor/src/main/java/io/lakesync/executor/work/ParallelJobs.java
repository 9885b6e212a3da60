package io.lakesync.executor.work;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs numbered jobs on threads that never outlast the call. */
public final class ParallelJobs {
  /**
   * Capped, because segments and their columns both run in parallel, which multiplies the threads.
   */
  public static final int CORES = Math.min(Runtime.getRuntime().availableProcessors(), 8);

  private ParallelJobs() {}

  /** One of the jobs. */
  public interface Job {
    void run(int number) throws Exception;
  }

  /**
   * Starts the jobs in order, and waits for them. After a failure, running jobs finish and no more
   * start. An interrupt is passed on to the running jobs.
   */
  public static void forEach(int jobs, int threads, Job job) throws Exception {
    AtomicInteger next = new AtomicInteger();
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    Runnable work =
        () -> {
          try {
            for (int i = next.getAndIncrement(); i < jobs && failure.get() == null; ) {
              job.run(i);
              i = next.getAndIncrement();
            }
          } catch (Exception | Error e) {
            failure.compareAndSet(null, e);
          }
        };
    List<Thread> workers =
        Stream.generate(() -> new Thread(work, "lakesync-build"))
            .limit(Math.min(jobs, threads))
            .toList();
    workers.forEach(Thread::start);
    for (Thread worker : workers) {
      while (worker.isAlive()) {
        try {
          worker.join();
        } catch (InterruptedException e) {
          failure.set(e);
          workers.forEach(Thread::interrupt);
        }
      }
    }
    if (failure.get() instanceof Error error) {
      throw error;
    }
    if (failure.get() instanceof Exception exception) {
      throw exception;
    }
  }
}
