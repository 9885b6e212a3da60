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
import io.lakesync.lake.common.Refusal;
import io.lakesync.lake.common.UnsupportedTypes;
import io.lakesync.lake.iceberg.source.Source;
import java.io.IOException;
import java.util.ArrayList;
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

/** An open Iceberg table. Reading a slice needs its metadata only for shared delete files. */
final class IcebergTable implements LakeTable {
  private final String ref;
  private final Source source;
  private final Faults faults;
  private final Allowance keyMemory;
  private final DeleteCache deleteCache;
  private final EqualityDeletes equalityDeletes;
  private final Map<Long, SharedDeletes> sharedDeletes = new HashMap<>();
  private volatile @Nullable History last;

  IcebergTable(Location location, Allowance keyMemory) {
    this.ref = location.options().getOrDefault("iceberg.ref", "main");
    this.source = Source.of(location);
    this.faults = new Faults(location, source);
    this.keyMemory = keyMemory;
    this.deleteCache = new DeleteCache(source.io());
    this.equalityDeletes = new EqualityDeletes(keyMemory);
  }

  @Override
  public Snapshot latest() {
    return faults.explained(() -> load().head(ref));
  }

  @Override
  public Snapshot at(String id) {
    return faults.explained(() -> load().at(id));
  }

  @Override
  public void slices(Snapshot snapshot, List<Field> columns, BiConsumer<Slice, List<Bounds>> sink) {
    ReadState state = ReadState.of(snapshot);
    Long id = state.snapshotId();
    if (id != null) {
      faults.<SliceFinder.Found>feeding(
          found -> sink.accept(found.slice(), found.bounds()),
          watched ->
              new SliceFinder(metadataOf(snapshot), id, source.io())
                  .find(state.fields(columns), watched));
    }
  }

  @Override
  public Optional<Backlog> backlog(String id, Snapshot upTo) {
    return faults.explained(() -> historyOf(upTo).backlog(id, upTo.id()));
  }

  @Override
  public int rowGroups(Slice slice) {
    return faults.explained(() -> FileRows.rowGroups(source, Locator.of(slice).file()));
  }

  @Override
  public void read(
      Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink) {
    ReadState state = ReadState.of(snapshot);
    Locator locator = Locator.of(slice);
    FileRows rows = new FileRows(source, state.mapping());
    faults.feeding(
        sink,
        watched -> {
          List<NestedField> fields = state.fields(requireSupported(columns));
          Deletes deletes = deletes(snapshot, locator);
          LongPredicate byPosition = deleteCache.deletedRows(locator, deletes.byPosition());
          LongPredicate byKey = equalityDeletes.deletedRows(rows, locator, part, deletes);
          rows.read(locator, fields, part, byPosition.or(byKey), watched);
        });
  }

  @Override
  public void readByLibrary(
      Snapshot snapshot, Slice slice, List<Field> columns, Consumer<Batch> sink) {
    ReadState state = ReadState.of(snapshot);
    Locator locator = Locator.of(slice);
    faults.feedingByLibrary(
        locator.file().path(),
        sink,
        watched ->
            new LibraryRows(
                    source.io(), state.mapping(), locator, state.fields(requireSupported(columns)))
                .readLive(deletes(snapshot, locator), deleteCache, keyMemory, watched));
  }

  @Override
  public void close() {
    equalityDeletes.forget();
    source.close();
  }

  private static List<Field> requireSupported(List<Field> columns) {
    columns.forEach(UnsupportedTypes::check);
    return columns;
  }

  private Deletes deletes(Snapshot snapshot, Locator locator) throws IOException {
    List<DeleteFile> files = new ArrayList<>(locator.ownDeleteFiles());
    if (locator.sharedDeletes().isEmpty()) {
      return new Deletes(files, List.of());
    }
    SharedDeletes shared = sharedDeletes(snapshot);
    files.addAll(shared.named(locator.sharedDeletes()));
    return new Deletes(files, shared.schemas());
  }

  private synchronized SharedDeletes sharedDeletes(Snapshot snapshot) throws IOException {
    long id = requireNonNull(ReadState.of(snapshot).snapshotId());
    SharedDeletes known = sharedDeletes.get(id);
    if (known == null) {
      known = new SharedDeletes(metadataOf(snapshot), id, source.io());
      sharedDeletes.put(id, known);
    }
    return known;
  }

  private TableMetadata metadataOf(Snapshot snapshot) throws IOException {
    History history = historyOf(snapshot);
    if (!history.has(snapshot)) {
      throw new Refusal("snapshot " + snapshot.id() + " expired while it was read. Sync again.");
    }
    return history.metadata();
  }

  private History historyOf(Snapshot snapshot) throws IOException {
    History known = last;
    return known != null && known.has(snapshot) ? known : load();
  }

  private History load() throws IOException {
    History history = new History(source.load());
    last = history;
    return history;
  }
}
