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
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.common.UnsupportedTypeRules;
import io.lakesync.lake.iceberg.reading.CachingDeleteLoader;
import io.lakesync.lake.iceberg.reading.DataOrDeleteFileReader;
import io.lakesync.lake.iceberg.reading.DeleteFilesOfDataFile;
import io.lakesync.lake.iceberg.reading.DeleteKeyMemoryBudget;
import io.lakesync.lake.iceberg.reading.EqualityDeleteIndex;
import io.lakesync.lake.iceberg.reading.IcebergLibraryReader;
import io.lakesync.lake.iceberg.slices.DataFileAndDeletesDescriptor;
import io.lakesync.lake.iceberg.slices.IcebergSliceFinder;
import io.lakesync.lake.iceberg.slices.SharedDeleteFileNumbering;
import io.lakesync.lake.iceberg.snapshots.IcebergSnapshotReadSpec;
import io.lakesync.lake.iceberg.snapshots.IcebergSnapshotResolver;
import io.lakesync.lake.iceberg.source.TableMetadataAndStorage;
import io.lakesync.lake.parquet.RowRange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * An open Iceberg table. Reading a slice uses the table's metadata only if the slice has {@link
 * SharedDeleteFileNumbering}.
 */
final class IcebergTable implements LakeTable {
  private final String ref;
  private final TableMetadataAndStorage source;
  private final IcebergErrorExplainer errors;
  private final DeleteKeyMemoryBudget keyMemory;
  private final CachingDeleteLoader deleteCache;
  private final EqualityDeleteIndex equalityDeletes;
  private final Map<Long, SharedDeleteFileNumbering> sharedDeletes = new HashMap<>();
  private volatile @Nullable IcebergSnapshotResolver last;

  IcebergTable(Location location, DeleteKeyMemoryBudget keyMemory) {
    this.ref = location.options().getOrDefault("iceberg.ref", "main");
    this.source = TableMetadataAndStorage.of(location);
    this.errors = new IcebergErrorExplainer(location, source);
    this.keyMemory = keyMemory;
    this.deleteCache = new CachingDeleteLoader(source.io());
    this.equalityDeletes = new EqualityDeleteIndex(keyMemory);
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
  public Optional<Backlog> backlog(String id, Snapshot upTo) {
    return errors.explained(() -> historyOf(upTo).backlog(id, upTo.id()));
  }

  @Override
  public int rowGroups(Slice slice) {
    return errors.explained(
        () ->
            DataOrDeleteFileReader.rowGroups(
                source, DataFileAndDeletesDescriptor.of(slice).file()));
  }

  @Override
  public void read(
      Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink) {
    IcebergSnapshotReadSpec state = IcebergSnapshotReadSpec.of(snapshot);
    DataFileAndDeletesDescriptor locator = DataFileAndDeletesDescriptor.of(slice);
    DataOrDeleteFileReader rows = new DataOrDeleteFileReader(source, state.mapping());
    errors.runInto(
        sink,
        watched -> {
          List<NestedField> fields = state.fields(requireSupported(columns));
          DeleteFilesOfDataFile deletes = deletes(snapshot, locator);
          LongPredicate isDeleted = deleteCache.deletedPositions(locator, deletes)::isDeleted;
          BitSet byKey = equalityDeletes.deletedRows(rows, locator, part, deletes);
          if (!byKey.isEmpty()) {
            long firstRow = rows.rowsOf(locator.file(), part).start();
            isDeleted = isDeleted.or(row -> byKey.get(Math.toIntExact(row - firstRow)));
          }
          rows.read(locator, fields, part, isDeleted, watched);
        });
  }

  @Override
  public BitSet deletedRows(Snapshot snapshot, Slice slice, Part part) {
    DataFileAndDeletesDescriptor locator = DataFileAndDeletesDescriptor.of(slice);
    DataOrDeleteFileReader rows =
        new DataOrDeleteFileReader(source, IcebergSnapshotReadSpec.of(snapshot).mapping());
    return errors.explained(
        () -> {
          DeleteFilesOfDataFile deletes = deletes(snapshot, locator);
          BitSet deleted = equalityDeletes.deletedRows(rows, locator, part, deletes);
          RowRange range = rows.rowsOf(locator.file(), part);
          deleteCache.deletedPositions(locator, deletes).forEach(row -> range.addTo(deleted, row));
          return deleted;
        });
  }

  @Override
  public void readByLibrary(
      Snapshot snapshot, Slice slice, List<Field> columns, Consumer<Batch> sink) {
    IcebergSnapshotReadSpec state = IcebergSnapshotReadSpec.of(snapshot);
    DataFileAndDeletesDescriptor locator = DataFileAndDeletesDescriptor.of(slice);
    errors.runLibraryInto(
        locator.file().path(),
        sink,
        watched ->
            new IcebergLibraryReader(
                    source.io(), state.mapping(), locator, state.fields(requireSupported(columns)))
                .readApplyingDeletes(deletes(snapshot, locator), deleteCache, keyMemory, watched));
  }

  @Override
  public void close() {
    equalityDeletes.clear();
    source.close();
  }

  private static List<Field> requireSupported(List<Field> columns) {
    columns.forEach(UnsupportedTypeRules::requireSupported);
    return columns;
  }

  private DeleteFilesOfDataFile deletes(Snapshot snapshot, DataFileAndDeletesDescriptor locator)
      throws IOException {
    List<DeleteFile> files = new ArrayList<>(locator.ownDeleteFiles());
    if (locator.sharedDeletes().isEmpty()) {
      return new DeleteFilesOfDataFile(files, List.of());
    }
    SharedDeleteFileNumbering shared = sharedDeletes(snapshot);
    files.addAll(shared.decode(locator.sharedDeletes()));
    return new DeleteFilesOfDataFile(files, shared.schemas());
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
