package io.lakesync.generator.status;

import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.wire.status.MirrorHealth.Finding;
import io.lakesync.generator.table.ControllerTableHandle;
import java.util.List;
import java.util.Optional;
import org.apache.helix.model.IdealState;

/** Finds what keeps queries from getting all the rows that a mirror holds. */
final class UnavailableRowsDetector {
  private UnavailableRowsDetector() {}

  static Optional<Finding> of(ControllerTableHandle table, LineageAndPlacement view) {
    IdealState ideal = table.pinot().getTableIdealState(table.name());
    if (ideal != null && !ideal.isEnabled()) {
      return Optional.of(
          HealthCause.TABLE_DISABLED.saying(
              "The Pinot table is disabled, so queries get none of its rows and no swap can end."
                  + " Enable it on its page in Pinot's console."));
    }
    // A table that has just been created has no segments, and brokers need a moment to take it.
    if (!view.placement().segments().isEmpty() && !table.store().brokers().anyServes()) {
      return Optional.of(
          HealthCause.NO_BROKER.saying(
              "No broker serves the table, so it cannot be queried and no swap can end. Start a"
                  + " broker of the table's tenant."));
    }
    return offlineSegments(view);
  }

  static Optional<Finding> offlineSegments(LineageAndPlacement view) {
    List<String> live = view.visible().stream().filter(SegmentNames::isOurs).toList();
    long offline = live.stream().filter(name -> view.placement().of(name).online() == 0).count();
    return offline == 0
        ? Optional.empty()
        : Optional.of(
            HealthCause.SEGMENTS_OFFLINE.saying(
                "No server has %s of its %s segments online, so queries fail or lack rows. Start or enable the table's servers, or see in their logs why a segment does not load."
                    .formatted(offline, live.size())));
  }
}
