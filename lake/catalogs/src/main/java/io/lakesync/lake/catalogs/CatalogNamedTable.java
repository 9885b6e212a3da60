package io.lakesync.lake.catalogs;

import io.lakesync.lake.api.Backlog;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.ColumnNameHistory;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.catalogs.client.CatalogOptions;
import io.lakesync.lake.catalogs.client.CatalogTable;
import io.lakesync.lake.catalogs.client.TableCatalog;
import io.lakesync.lake.catalogs.client.VendedCredentials;
import io.lakesync.lake.common.ContentDigest;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.storage.TableStorage;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A Delta or Hudi table that is found by its name in a catalog. It asks the catalog for every
 * snapshot, and passes each call to the format's table at the root that the catalog gives.
 *
 * <p>These formats name their files relative to the root. So a snapshot's read state starts with a
 * digest of the root that it came from, and the snapshot is never read at another. Its id and
 * fingerprint are the same as by path.
 */
public final class CatalogNamedTable implements LakeTable {
  private final Location location;
  private final String format;
  private final TableCatalog catalog;
  private final BiFunction<TableStorage, CatalogTable, LakeTable> opener;

  /** A table for each answer of the catalog. None is closed early, as a read may still use it. */
  private final Map<CatalogTable, LakeTable> tables = new HashMap<>();

  private @Nullable Resolved current;

  private record Resolved(
      LakeTable table, CatalogTable entry, String rootDigest, Instant renewal) {}

  /**
   * Makes no request.
   *
   * @param opener opens the format's table, which must close the storage
   */
  public CatalogNamedTable(
      Location location, String format, BiFunction<TableStorage, CatalogTable, LakeTable> opener) {
    this.location = location;
    this.format = format;
    this.catalog = TableCatalogFactory.of(location, format);
    this.opener = opener;
  }

  @Override
  public Snapshot latest() {
    return snapshot(LakeTable::latest);
  }

  @Override
  public Snapshot at(String id) {
    return snapshot(table -> table.at(id));
  }

  @Override
  public void slices(Snapshot snapshot, List<Field> columns, BiConsumer<Slice, List<Bounds>> sink) {
    run(snapshot, (table, own) -> table.slices(own, columns, sink));
  }

  @Override
  public Optional<Set<String>> changedSlices(
      Snapshot from, Snapshot to, List<Field> columns, BiConsumer<Slice, List<Bounds>> added) {
    String root = resolved().rootDigest();
    if (!from.readState().startsWith(root)) {
      return Optional.empty();
    }
    Snapshot earlier = withReadState(from, from.readState().substring(root.length()));
    return call(to, (table, own) -> table.changedSlices(earlier, own, columns, added));
  }

  @Override
  public String keyOf(Slice slice) {
    return resolved().table().keyOf(slice);
  }

  @Override
  public Optional<ColumnNameHistory> nameHistory(Snapshot snapshot) {
    return call(snapshot, LakeTable::nameHistory);
  }

  @Override
  public Optional<Backlog> backlog(String id, Snapshot upTo) {
    return call(upTo, (table, own) -> table.backlog(id, own));
  }

  @Override
  public int rowGroups(Slice slice) {
    return withoutSecrets(resolved(), table -> table.rowGroups(slice));
  }

  @Override
  public SliceSize size(Snapshot snapshot, Slice slice, List<Field> columns) {
    return withoutSecrets(resolved(), table -> table.size(snapshot, slice, columns));
  }

  @Override
  public void read(
      Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink) {
    run(snapshot, (table, own) -> table.read(own, slice, part, columns, sink));
  }

  @Override
  public BitSet deletedRows(Snapshot snapshot, Slice slice, Part part) {
    return call(snapshot, (table, own) -> table.deletedRows(own, slice, part));
  }

  @Override
  public void readByLibrary(
      Snapshot snapshot, Slice slice, List<Field> columns, Consumer<Batch> sink) {
    run(snapshot, (table, own) -> table.readByLibrary(own, slice, columns, sink));
  }

  @Override
  public synchronized void close() {
    tables.values().forEach(LakeTable::close);
  }

  private Snapshot snapshot(Function<LakeTable, Snapshot> choice) {
    Resolved resolved = lookUp();
    Snapshot own = withoutSecrets(resolved, choice);
    return withReadState(own, resolved.rootDigest() + own.readState());
  }

  private void run(Snapshot snapshot, BiConsumer<LakeTable, Snapshot> step) {
    call(
        snapshot,
        (table, own) -> {
          step.accept(table, own);
          return true;
        });
  }

  /** Gives the step the format's table, and the snapshot as that format made it. */
  private <T> T call(Snapshot snapshot, BiFunction<LakeTable, Snapshot, T> step) {
    Resolved resolved = resolved();
    if (!snapshot.readState().startsWith(resolved.rootDigest())) {
      throw refusal(
          "the catalog moved it while snapshot %s was read. The next run follows it."
              .formatted(snapshot.id()));
    }
    Snapshot own =
        withReadState(snapshot, snapshot.readState().substring(resolved.rootDigest().length()));
    return withoutSecrets(resolved, table -> step.apply(table, own));
  }

  private synchronized Resolved resolved() {
    return current == null || Instant.now().isAfter(current.renewal()) ? lookUp() : current;
  }

  private synchronized Resolved lookUp() {
    try {
      CatalogTable entry = catalog.lookUp(new CatalogOptions(location).table());
      String root = entry.locationFor(format);
      LakeTable table = tables.computeIfAbsent(entry, unopened -> open(entry, root));
      current =
          new Resolved(table, entry, ContentDigest.of(root), entry.vended().renewal(Instant.now()));
      return current;
    } catch (ReadRefusedException e) {
      throw refusal(String.valueOf(e.getMessage()));
    }
  }

  private LakeTable open(CatalogTable entry, String root) {
    Location path = new Location(root, entry.vended().optionsFor(root, location.options()));
    return opener.apply(entry.vended().openStorage(path), entry);
  }

  private LakeException refusal(String reason) {
    return new LakeException("Cannot read " + location + ": " + reason);
  }

  /** Removes the vended credentials from a failure, since no other code knows them. */
  private static <T> T withoutSecrets(Resolved resolved, Function<LakeTable, T> step) {
    try {
      return step.apply(resolved.table());
    } catch (LakeException e) {
      throw VendedCredentials.redacted(e, resolved.entry().vended().secrets());
    }
  }

  private static Snapshot withReadState(Snapshot snapshot, String readState) {
    return new Snapshot(
        snapshot.tableId(), snapshot.id(), snapshot.fingerprint(), snapshot.columns(), readState);
  }
}
