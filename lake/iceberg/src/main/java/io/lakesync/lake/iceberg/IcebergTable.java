package io.lakesync.lake.iceberg;

import static java.util.Objects.requireNonNull;

import io.lakesync.lake.api.Backlog;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.iceberg.reading.DeleteKeyMemoryBudget;
import io.lakesync.lake.iceberg.reading.IcebergSliceReader;
import io.lakesync.lake.iceberg.slices.DataFileAndDeletesDescriptor;
import io.lakesync.lake.iceberg.slices.IcebergSliceChangeFinder;
import io.lakesync.lake.iceberg.slices.IcebergSliceFinder;
import io.lakesync.lake.iceberg.slices.SharedDeleteFileNumbering;
import io.lakesync.lake.iceberg.snapshots.IcebergSnapshotReadSpec;
import io.lakesync.lake.iceberg.snapshots.IcebergSnapshotResolver;
import io.lakesync.lake.iceberg.source.TableMetadataAndStorage;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * An open Iceberg table. Reading a slice uses the table's metadata only if the slice has {@link
 * SharedDeleteFileNumbering}.
 */
final class IcebergTable implements LakeTable {
  private final String ref;
  private final TableMetadataAndStorage source;
  private final IcebergErrorExplainer errors;
  private final IcebergSliceReader reader;
  private final Map<Long, SharedDeleteFileNumbering> sharedDeletes = new HashMap<>();
  private volatile @Nullable IcebergSnapshotResolver last;

  IcebergTable(Location location, DeleteKeyMemoryBudget keyMemory) {
    this.ref = location.options().getOrDefault("iceberg.ref", "main");
    this.source = TableMetadataAndStorage.of(location);
    this.errors = new IcebergErrorExplainer(location, source);
    this.reader = new IcebergSliceReader(source, keyMemory, this::sharedDeletes);
  }

  @Override
  public Snapshot latest() {
    return errors.explained(() -> load().head(ref));
  }

  @Override
  public Snapshot at(String id) {
    return errors.explained(() -> load().at(id));
  }

  @Override
  public void slices(Snapshot snapshot, List<Field> columns, BiConsumer<Slice, List<Bounds>> sink) {
    IcebergSnapshotReadSpec state = IcebergSnapshotReadSpec.of(snapshot);
    Long id = state.snapshotId();
    if (id != null) {
      errors.<IcebergSliceFinder.SliceWithBounds>runInto(
          found -> sink.accept(found.slice(), found.bounds()),
          watched ->
              new IcebergSliceFinder(metadataOf(snapshot), id, source.io())
                  .find(state.fields(columns), watched));
    }
  }

  @Override
  public Optional<Set<String>> changedSlices(
      Snapshot from, Snapshot to, List<Field> columns, BiConsumer<Slice, List<Bounds>> added) {
    IcebergSnapshotReadSpec before = IcebergSnapshotReadSpec.of(from);
    IcebergSnapshotReadSpec state = IcebergSnapshotReadSpec.of(to);
    Long fromId = before.snapshotId();
    Long toId = state.snapshotId();
    if (fromId == null || toId == null || !before.schema().equals(state.schema())) {
      return Optional.empty();
    }
    Optional<IcebergSliceChangeFinder.Changes> changes =
        errors.explained(
            () -> {
              IcebergSnapshotResolver history = new IcebergSnapshotResolver(metadataOf(to));
              return history.has(from) && history.at(from.id()).equals(from)
                  ? new IcebergSliceChangeFinder(history.metadata(), fromId, toId, source.io())
                      .find(state.fields(columns))
                  : Optional.empty();
            });
    changes.ifPresent(found -> found.added().forEach(s -> added.accept(s.slice(), s.bounds())));
    return changes.map(IcebergSliceChangeFinder.Changes::removed);
  }

  @Override
  public String keyOf(Slice slice) {
    return IcebergSliceChangeFinder.keyOf(slice);
  }

  @Override
  public Optional<Backlog> backlog(String id, Snapshot upTo) {
    return errors.explained(() -> historyOf(upTo).backlog(id, upTo.id()));
  }

  @Override
  public int rowGroups(Slice slice) {
    return errors.explained(() -> reader.rowGroups(slice));
  }

  @Override
  public SliceSize size(Snapshot snapshot, Slice slice, List<Field> columns) {
    return errors.explained(() -> reader.size(snapshot, slice, columns));
  }

  @Override
  public void read(
      Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink) {
    errors.runInto(sink, watched -> reader.read(snapshot, slice, part, columns, watched));
  }

  @Override
  public BitSet deletedRows(Snapshot snapshot, Slice slice, Part part) {
    return errors.explained(() -> reader.deletedRows(snapshot, slice, part));
  }

  @Override
  public void readByLibrary(
      Snapshot snapshot, Slice slice, List<Field> columns, Consumer<Batch> sink) {
    errors.runLibraryInto(
        DataFileAndDeletesDescriptor.of(slice).file().path(),
        sink,
        watched -> reader.readByLibrary(snapshot, slice, columns, watched));
  }

  @Override
  public void close() {
    reader.releaseDeleteKeys();
    source.close();
  }

  private synchronized SharedDeleteFileNumbering sharedDeletes(Snapshot snapshot)
      throws IOException {
    long id = requireNonNull(IcebergSnapshotReadSpec.of(snapshot).snapshotId());
    SharedDeleteFileNumbering known = sharedDeletes.get(id);
    if (known == null) {
      known = new SharedDeleteFileNumbering(metadataOf(snapshot), id, source.io());
      sharedDeletes.put(id, known);
    }
    return known;
  }

  private TableMetadata metadataOf(Snapshot snapshot) throws IOException {
    IcebergSnapshotResolver history = historyOf(snapshot);
    if (!history.has(snapshot)) {
      throw new ReadRefusedException(
          "snapshot " + snapshot.id() + " expired while it was read. Sync again.");
    }
    return history.metadata();
  }

  private IcebergSnapshotResolver historyOf(Snapshot snapshot) throws IOException {
    IcebergSnapshotResolver known = last;
    return known != null && known.has(snapshot) ? known : load();
  }

  private IcebergSnapshotResolver load() throws IOException {
    IcebergSnapshotResolver history = new IcebergSnapshotResolver(source.load());
    last = history;
    return history;
  }
}
