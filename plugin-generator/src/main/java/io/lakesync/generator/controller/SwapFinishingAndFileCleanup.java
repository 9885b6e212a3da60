package io.lakesync.generator.controller;

import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.swap.SwapDriver;
import io.lakesync.generator.pinot.HelixSwapStore;
import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.pinot.state.MirrorZkState;
import io.lakesync.pinot.table.TaskEntries;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.pinot.spi.config.table.TableConfig;

/**
 * The work that a mirror needs between runs: finishing swaps, and removing old plans and stray
 * files.
 */
public record SwapFinishingAndFileCleanup(ControllerTableHandle table) {
  /** Finishes what needs no new plan, and removes what is no longer needed. */
  void run() {
    MirrorZkState zkState = table.zkState();
    TableConfig config = table.pinot().getTableConfig(table.name());
    if (config == null) {
      sweepDeepStore();
      zkState.remove();
      return;
    }
    table.removeStateOfDroppedNamesake();
    // Listed first: a plan is stored after its swap opens, so these cannot be of a later swap.
    List<String> plans = zkState.plans();
    Optional<Lineage> lineage = table.store().existingLineage();
    Optional<String> open = lineage.flatMap(Lineage::open).map(Lineage.Swap::id);
    plans.stream().filter(swap -> !open.equals(Optional.of(swap))).forEach(zkState::removePlan);
    if (lineage.filter(l -> !l.entries().isEmpty()).isEmpty()) {
      return;
    }
    SwapDriver driver = table.swapDriver();
    if (open.isPresent() && TaskEntries.typeOf(config).isEmpty()) {
      // The table is no longer a mirror, so its open swap must not be committed.
      driver.abort(LineageAndPlacement.of(table.store()));
    } else {
      driver.advance();
    }
  }

  /** Erases the stray files in the table's folder of the deep store. */
  void sweepDeepStore() {
    try {
      eraseStrays(table.store().deepStore().segments());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Erases the strays among these deep store files. A stray is a file of ours that will never
   * become a segment, because its task died or its upload was refused, or the row map of a segment
   * that is gone. A file is written only after an open swap names it, and no name is reused. So it
   * is a stray if no open swap names it and, checked after that, Pinot has no metadata for it.
   */
  public void eraseStrays(List<String> files) {
    HelixSwapStore store = table.store();
    Set<String> strays =
        files.stream().filter(SegmentNames::isOurs).collect(Collectors.toCollection(HashSet::new));
    store
        .existingLineage()
        .flatMap(Lineage::open)
        .ifPresent(swap -> swap.hidden().forEach(strays::remove));
    strays.removeAll(store.recordedSegments());
    store.erase(strays);
  }
}
