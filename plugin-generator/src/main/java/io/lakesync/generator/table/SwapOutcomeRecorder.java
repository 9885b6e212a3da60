package io.lakesync.generator.table;

import io.lakesync.core.Refusal;
import io.lakesync.core.swap.SwapDriver;
import io.lakesync.pinot.state.MirrorZkState;
import io.lakesync.pinot.state.RedactingFailureReporter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Records what becomes of a table's swaps, for {@code status} to show. */
record SwapOutcomeRecorder(ControllerTableHandle table) {
  private static final Logger LOG = LoggerFactory.getLogger(SwapOutcomeRecorder.class);

  private static final String UNLOADABLE =
      "No server could load one of the new segments. The servers' logs say why; check their disks,"
          + " and the table's index settings.";

  private static final String DIMENSION_UNLOADABLE =
      "A server could not load the dimension table's new rows. The servers' logs say why; check"
          + " their heaps and disks, and the table's index settings.";
  private static final String HELD_UP =
      "The new segments are uploaded, but servers are still loading segments, a rebalance is moving"
          + " some, or a broker does not answer. Check the table's servers, brokers and rebalance"
          + " jobs; the swap ends by itself once they are done.";

  void report(String swap, SwapDriver.Event event) {
    RedactingFailureReporter failures = new RedactingFailureReporter(table.name());
    MirrorZkState zkState = table.zkState();
    switch (event) {
      case COMMITTED -> {
        LOG.info("{}: committed swap {}", table.name(), swap);
        new SwapAndRecipeHistoryRecorder(table).committed(swap);
      }
      case UNLOADABLE ->
          zkState
              .snapshotOf(swap)
              .ifPresent(stamp -> failures.report(unloadable(), zkState, stamp.asOf()));
      case HELD_UP -> failures.reportUntilSwapEnds(new Refusal(HELD_UP), zkState);
    }
  }

  private Refusal unloadable() {
    return new Refusal(table.isDimensionTable() ? DIMENSION_UNLOADABLE : UNLOADABLE);
  }
}
