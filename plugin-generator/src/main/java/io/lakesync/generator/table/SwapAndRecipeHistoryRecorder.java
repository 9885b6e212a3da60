package io.lakesync.generator.table;

import io.lakesync.core.ControllerThreadsAndTimeouts;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.wire.status.SwapHistory;
import io.lakesync.generator.pinot.HelixSwapStore;
import io.lakesync.generator.pinot.SegmentRowsAndBytes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Records swaps in the table's ZooKeeper state, for {@code status} and the status page. It works in
 * the background, so no swap waits for it.
 */
public record SwapAndRecipeHistoryRecorder(ControllerTableHandle table) {
  private static final Logger LOG = LoggerFactory.getLogger(SwapAndRecipeHistoryRecorder.class);

  /**
   * Records which columns the recipe fills. Segments hold only its hash, and {@code status} needs
   * the columns to say which await a back-fill.
   */
  public void opened(Recipe recipe) {
    later(
        () -> {
          Map<String, List<String>> known = new HashMap<>(table.zkState().columns());
          if (!known.containsKey(recipe.hash())) {
            HelixSwapStore store = table.store();
            known
                .keySet()
                .retainAll(
                    store.readOnlyView().head(store).map(Provenance.Head::recipe).stream()
                        .toList());
            known.put(recipe.hash(), recipe.columns().stream().map(PinotColumn::name).toList());
            table.zkState().putColumns(known);
          }
        });
  }

  public void committed(String swap) {
    long now = System.currentTimeMillis();
    later(() -> entry(swap, now).ifPresent(table.zkState()::addSwap));
  }

  private Optional<SwapHistory.Entry> entry(String swap, long committed) {
    HelixSwapStore store = table.store();
    LineageAndPlacement view = store.readOnlyView();
    List<String> dropped =
        Stream.of(Lineage.Phase.COMMITTED, Lineage.Phase.RETIRED)
            .flatMap(phase -> view.lineage().swaps(phase).stream())
            .filter(entry -> entry.id().equals(swap))
            .flatMap(entry -> entry.hidden().stream())
            .toList();
    List<String> added = added(swap, view, dropped);
    List<String> built = added.stream().filter(name -> !SegmentNames.isMasked(name)).toList();
    Set<String> bases = SegmentNames.basesOf(added);
    List<String> replaced =
        dropped.stream().filter(name -> bases.contains(SegmentNames.baseOf(name))).toList();
    long maskedRows = maskedRows(added) - maskedRows(replaced);
    SegmentRowsAndBytes size = SegmentRowsAndBytes.total(store.metadata().sizes(built).values());
    return store.records(List.of(SegmentNames.head(swap))).values().stream()
        .flatMap(record -> record.provenance().stream())
        .flatMap(p -> p instanceof Provenance.Head head ? Stream.of(head.stamp()) : Stream.empty())
        .map(
            stamp ->
                new SwapHistory.Entry(
                    swap,
                    stamp.snapshotId(),
                    stamp.asOf(),
                    committed,
                    built.size(),
                    (int) dropped.stream().filter(name -> !SegmentNames.isHead(name)).count()
                        - replaced.size(),
                    size.rows(),
                    size.bytes(),
                    added.size() - built.size(),
                    Math.max(0, maskedRows)))
        .findAny();
  }

  private long maskedRows(List<String> segments) {
    return table.store().readMasks(segments).stream().mapToLong(Provenance.Mask::rows).sum();
  }

  /**
   * The data segments that the swap added. Segment names sort by time, so the names between the
   * previous head's and this one's are its own, or uploads that it took over from an interrupted
   * swap.
   */
  private List<String> added(String swap, LineageAndPlacement view, List<String> dropped) {
    String lastHead =
        Stream.concat(
                dropped.stream().filter(SegmentNames::isHead),
                table.zkState().swapHistory().recent().stream().map(e -> SegmentNames.head(e.id())))
            .max(String::compareTo)
            .orElse("");
    String head = SegmentNames.head(swap);
    return view.visible().stream()
        .filter(name -> SegmentNames.isOurs(name) && !SegmentNames.isHead(name))
        .filter(
            name ->
                SegmentNames.namedBy(swap, name)
                    || (name.compareTo(lastHead) > 0 && name.compareTo(head) < 0))
        .toList();
  }

  private void later(Runnable note) {
    ControllerThreadsAndTimeouts.WORKERS.execute(
        () -> {
          try {
            note.run();
          } catch (RuntimeException e) {
            LOG.warn("{}: could not note a swap in the mirror's history", table.name(), e);
          }
        });
  }
}
