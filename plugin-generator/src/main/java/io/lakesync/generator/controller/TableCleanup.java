package io.lakesync.generator.controller;

import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.SwapProtocol;
import io.lakesync.core.swap.TableView;
import io.lakesync.core.swap.run.PendingWork;
import io.lakesync.generator.pinot.HelixSegmentStore;
import io.lakesync.generator.table.MirroredTable;
import io.lakesync.pinot.state.MirrorZkState;
import io.lakesync.pinot.table.DeepStore;
import io.lakesync.pinot.table.TaskEntries;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.pinot.spi.config.table.TableConfig;

/** What a live table needs done between runs. */
public record TableCleanup(MirroredTable table) {
  /** Finishes what needs no new plan, and removes what is no longer needed. */
  void tidy() {
    MirrorZkState ledger = table.ledger();
    TableConfig config = table.pinot().getTableConfig(table.name());
    if (config == null) {
      sweep();
      ledger.remove();
      return;
    }
    table.forgetPredecessor();
    // Listed first: a plan is stored after its swap opens, so these cannot be of a later swap.
    List<String> plans = ledger.plans();
    Optional<Lineage> lineage = table.store().existingLineage();
    Optional<String> open = lineage.flatMap(Lineage::open).map(Lineage.Swap::id);
    plans.stream().filter(swap -> !open.equals(Optional.of(swap))).forEach(ledger::removePlan);
    if (lineage.filter(l -> !l.entries().isEmpty()).isEmpty()) {
      return;
    }
    SwapProtocol swaps = table.swaps();
    open.ifPresent(
        swap ->
            TaskEntries.typeOf(config)
                .ifPresentOrElse(
                    type -> commitIfAbandoned(type, swap),
                    () -> swaps.abort(TableView.of(table.store()))));
    if (!swaps.announce()) {
      new SwapReporter(table).reportIfStalled();
    }
    swaps.cleanUp();
    swaps.forget();
  }

  /** Looks for strays in a deep store that minions write to. */
  void sweep() {
    DeepStore deepStore = table.store().deepStore();
    if (deepStore.takesDirectWrites()) {
      try {
        eraseStrays(deepStore.segments());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /**
   * Erases those of these deep store files that are ours and will never be a segment's: a task that
   * is fenced or dies leaves such. A file is written only after its name is in an open swap, and no
   * name is reused, so one that is neither awaited nor, after that, recorded is dead.
   */
  public void eraseStrays(List<String> files) {
    HelixSegmentStore store = table.store();
    Set<String> strays =
        files.stream().filter(SegmentNames::isOurs).collect(Collectors.toCollection(HashSet::new));
    store
        .existingLineage()
        .flatMap(Lineage::open)
        .ifPresent(swap -> swap.hides().forEach(strays::remove));
    strays.removeAll(store.recordedSegments());
    store.erase(strays);
  }

  private void commitIfAbandoned(TaskType type, String swap) {
    if (table.dispatch(type).tasksOf(swap) != PendingWork.Tasks.RUNNING) {
      new SwapReporter(table).commit(swap);
    }
  }
}
