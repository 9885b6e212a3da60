package io.lakesync.generator.status;

import io.lakesync.core.BackgroundThreads;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.TableView;
import io.lakesync.core.wire.status.SwapHistory;
import io.lakesync.generator.pinot.HelixSegmentStore;
import io.lakesync.generator.table.MirroredTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Notes swaps in the ledger for operators. It works in the background, so no swap waits for it. */
public record SwapHistoryRecorder(MirroredTable table) {
  private static final Logger LOG = LoggerFactory.getLogger(SwapHistoryRecorder.class);

  /** A recipe's hash does not tell which columns it fills, and a back-fill is told by that. */
  public void opened(Recipe recipe) {
    later(
        () -> {
          Map<String, List<String>> known = new HashMap<>(table.ledger().columns());
          if (!known.containsKey(recipe.hash())) {
            HelixSegmentStore store = table.store();
            known
                .keySet()
                .retainAll(store.peek().head(store).map(Provenance.Head::recipe).stream().toList());
            known.put(recipe.hash(), recipe.columns().stream().map(PinotColumn::name).toList());
            table.ledger().putColumns(known);
          }
        });
  }

  public void committed(String swap) {
    long now = System.currentTimeMillis();
    later(() -> entry(swap, now).ifPresent(table.ledger()::addSwap));
  }

  private Optional<SwapHistory.Entry> entry(String swap, long committed) {
    HelixSegmentStore store = table.store();
    TableView view = store.peek();
    List<String> dropped =
        Stream.of(Lineage.Phase.COMMITTED, Lineage.Phase.RETIRED)
            .flatMap(phase -> view.lineage().swaps(phase).stream())
            .filter(entry -> entry.id().equals(swap))
            .flatMap(entry -> entry.hides().stream())
            .toList();
    List<String> built = built(swap, view, dropped);
    HelixSegmentStore.Size size = HelixSegmentStore.Size.total(store.sizes(built).values());
    return store.records(List.of(SegmentNames.head(swap))).values().stream()
        .flatMap(record -> record.provenance().stream())
        .flatMap(p -> p instanceof Provenance.Head head ? Stream.of(head.goal()) : Stream.empty())
        .map(
            goal ->
                new SwapHistory.Entry(
                    swap,
                    goal.snapshotId(),
                    goal.asOf(),
                    committed,
                    built.size(),
                    (int) dropped.stream().filter(name -> !SegmentNames.isHead(name)).count(),
                    size.rows(),
                    size.bytes()))
        .findAny();
  }

  /**
   * Names sort by time, so those between the last head's and this one's are the swap's own, or
   * uploads that it took over from an interrupted one.
   */
  private List<String> built(String swap, TableView view, List<String> dropped) {
    String lastHead =
        Stream.concat(
                dropped.stream().filter(SegmentNames::isHead),
                table.ledger().swapLog().recent().stream().map(e -> SegmentNames.head(e.id())))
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
    BackgroundThreads.WORKERS.execute(
        () -> {
          try {
            note.run();
          } catch (RuntimeException e) {
            LOG.warn("{}: could not note a swap in the mirror's history", table.name(), e);
          }
        });
  }
}
