package io.lakesync.it.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Follows the mirror's open swap through whichever controller is well. */
final class SwapWatch implements AutoCloseable {
  private static final long PERIOD_MILLIS = 150;

  /** An open swap, and the fraction of its segments that are uploaded. */
  record Progress(String swap, double uploaded) {
    @Override
    public String toString() {
      return "swap " + swap + " at " + Math.round(100 * uploaded) + "%";
    }
  }

  private final List<Mirror> views;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private volatile int witness;
  private volatile Optional<Progress> progress = Optional.empty();

  @SuppressWarnings("FutureReturnValueIgnored") // A look does not fail.
  SwapWatch(ChaosCluster cluster, String table) {
    views =
        cluster.members(Fault.Victim.CONTROLLER).stream()
            .map(controller -> controller.pinot().mirror(table))
            .toList();
    timer.scheduleWithFixedDelay(this::look, 0, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
  }

  Optional<Progress> progress() {
    return progress;
  }

  /** The mirror, as reached through that controller. */
  Mirror mirror() {
    return views.get(witness);
  }

  void avoid(int controller) {
    witness = 1 - controller;
  }

  @Override
  public void close() {
    timer.shutdown();
  }

  private void look() {
    try {
      progress =
          Optional.of(mirror().status().path("swap"))
              .filter(JsonNode::isObject)
              .map(
                  swap ->
                      new Progress(
                          swap.get("id").asText(),
                          swap.get("uploaded").asDouble() / swap.get("segments").asDouble()));
    } catch (UncheckedIOException | Pinot.Rejected justStruck) {
      progress = Optional.empty();
    }
  }
}
