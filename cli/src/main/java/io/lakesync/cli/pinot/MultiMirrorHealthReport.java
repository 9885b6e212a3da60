package io.lakesync.cli.pinot;

import static java.util.Objects.requireNonNull;

import io.lakesync.core.Refusal;
import io.lakesync.core.wire.status.MirrorHealth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * The health of a cluster's mirrors.
 *
 * @param unanswered the error for each mirror whose health the controller did not return
 * @param notices the notices that concern the whole cluster
 */
public record MultiMirrorHealthReport(
    List<MirrorHealth> mirrors,
    Map<String, String> unanswered,
    List<MirrorHealth.Finding> notices) {
  /** This many sources may hang before they delay the others. */
  private static final int PARALLEL_REQUESTS = 64;

  private static final int BROKER_TIMEOUT_SECONDS = 5;

  /**
   * Asks about one table, or else about every mirror.
   *
   * @param progress gets the number of mirrors checked so far, and the total
   */
  public static MultiMirrorHealthReport fetch(
      ControllerClient controller,
      Optional<String> table,
      int waitSeconds,
      BiConsumer<Integer, Integer> progress)
      throws InterruptedException {
    List<String> names = table.map(List::of).orElseGet(controller::mirrors);
    List<MirrorHealth> mirrors = new ArrayList<>();
    Map<String, String> unanswered = new TreeMap<>();
    ExecutorService threads = Executors.newFixedThreadPool(PARALLEL_REQUESTS);
    try {
      CompletionService<MirrorHealth> answers = new ExecutorCompletionService<>(threads);
      IdentityHashMap<Future<MirrorHealth>, String> asked = new IdentityHashMap<>();
      names.forEach(
          name -> asked.put(answers.submit(() -> controller.health(name, waitSeconds)), name));
      for (int done = 0; done < names.size(); done++) {
        progress.accept(done, names.size());
        Future<MirrorHealth> response = answers.take();
        try {
          mirrors.add(response.get());
        } catch (ExecutionException e) {
          if (!(e.getCause() instanceof Refusal refusal)) {
            throw new IllegalStateException(e.getCause());
          }
          if (table.isPresent()) {
            throw refusal;
          }
          unanswered.put(requireNonNull(asked.get(response)), String.valueOf(refusal.getMessage()));
        }
      }
    } finally {
      threads.shutdownNow();
    }
    mirrors.sort(Comparator.comparing(MirrorHealth::table));
    return new MultiMirrorHealthReport(mirrors, unanswered, nullHandling(controller, mirrors));
  }

  /** The mirrors that need attention, or whose health is unknown. */
  public List<String> needingAttention() {
    return Stream.concat(
            mirrors.stream()
                .filter(mirror -> mirror.state().needsAttention())
                .map(MirrorHealth::table),
            unanswered.keySet().stream())
        .sorted()
        .toList();
  }

  public String toJson() {
    return CliJson.pretty(this);
  }

  /**
   * A notice if null handling is off. That is a broker setting, so it is enough to query one table
   * that has segments. If the broker hangs, only this notice is lost.
   */
  private static List<MirrorHealth.Finding> nullHandling(
      ControllerClient controller, List<MirrorHealth> mirrors) {
    return mirrors.stream()
        .filter(mirror -> mirror.status().snapshot() != null)
        .limit(1)
        .flatMap(
            mirror ->
                CompletableFuture.supplyAsync(
                    () -> new ClusterSettingWarnings(controller).nullHandlingNotice(mirror.table()))
                    .completeOnTimeout(Optional.empty(), BROKER_TIMEOUT_SECONDS, TimeUnit.SECONDS)
                    .join()
                    .stream())
        .map(message -> new MirrorHealth.Finding("NULL_HANDLING_OFF", message))
        .toList();
  }
}
