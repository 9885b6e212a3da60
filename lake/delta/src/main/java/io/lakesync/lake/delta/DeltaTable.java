package io.lakesync.lake.delta;

import io.delta.kernel.utils.FileStatus;
import io.lakesync.lake.api.Backlog;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.catalogs.client.RatifiedCommits;
import io.lakesync.lake.common.CanonicalJsonCodec;
import io.lakesync.lake.delta.kernel.LenientJsonKernelEngine;
import io.lakesync.lake.delta.log.DeltaDataFile;
import io.lakesync.lake.delta.log.DeltaDataFileLister;
import io.lakesync.lake.delta.log.DeltaErrorExplainer;
import io.lakesync.lake.delta.log.DeltaMetadata;
import io.lakesync.lake.delta.log.DeltaVersion;
import io.lakesync.lake.delta.log.DeltaVersionLoader;
import io.lakesync.lake.delta.log.FileStatisticsParser;
import io.lakesync.lake.delta.reading.DeltaSliceReader;
import io.lakesync.lake.delta.reading.DeltaSnapshotReadSpec;
import io.lakesync.lake.delta.schema.ColumnMappingMode;
import io.lakesync.lake.delta.schema.DeltaSchemaParser;
import io.lakesync.lake.storage.TableStorage;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An open Delta table. Snapshots and slices come from the log, but reading a slice does not use the
 * log.
 */
final class DeltaTable implements LakeTable {
  private static final int MAX_FILES_WITH_STATISTICS = 1_000_000;
  private static final Pattern VERSION = Pattern.compile("[0-9]{1,18}");

  /**
   * Part of every snapshot's fingerprint. Raise it when a change to LakeSync makes the same log
   * give different slices: every mirror then lists its slices again, and keeps the segments whose
   * slices have not changed.
   */
  private static final int REPLAY_REVISION = 2;

  private final TableStorage storage;
  private final DeltaErrorExplainer errors;
  private final DeltaVersionLoader versions;
  private final DeltaDataFileLister log;
  private final DeltaSliceReader reader;
  private final AtomicReference<@Nullable LoadedVersion> last = new AtomicReference<>();

  private record LoadedVersion(
      Snapshot snapshot, DeltaVersion version, DeltaSnapshotReadSpec readState) {}

  /** The ratified commits are present exactly if a catalog manages the table's commits. */
  DeltaTable(TableStorage storage, Optional<RatifiedCommits> ratified) {
    this.storage = storage;
    this.errors = new DeltaErrorExplainer(storage);
    LenientJsonKernelEngine engine = new LenientJsonKernelEngine(storage.configuration());
    this.versions = new DeltaVersionLoader(storage, engine, ratified, errors);
    this.log = new DeltaDataFileLister(storage, engine, errors);
    this.reader = new DeltaSliceReader(storage, engine, errors);
  }

  @Override
  public Snapshot latest() {
    return load(Optional.empty()).snapshot();
  }

  @Override
  public Snapshot at(String id) {
    return load(Optional.of(version(id))).snapshot();
  }

  @Override
  public void slices(Snapshot snapshot, List<Field> columns, BiConsumer<Slice, List<Bounds>> sink) {
    LoadedVersion loaded = loaded(snapshot);
    replay(loaded, loaded.version().log(), columns, sink);
  }

  @Override
  public Optional<Set<String>> changedSlices(
      Snapshot from, Snapshot to, List<Field> columns, BiConsumer<Slice, List<Bounds>> added) {
    if (!from.tableId().equals(to.tableId())
        || !from.columns().equals(to.columns())
        || !from.readState().equals(to.readState())) {
      return Optional.empty();
    }
    LoadedVersion loaded = loaded(to);
    Predicate<String> isFrom = commit -> fingerprint(commit).equals(from.fingerprint());
    return errors
        .explained(() -> versions.tail(version(from.id()), isFrom, loaded.version()))
        .map(tail -> replay(loaded, tail, columns, added));
  }

  @Override
  public String keyOf(Slice slice) {
    return log.keyOf(DeltaDataFile.of(slice));
  }

  @Override
  public Optional<Backlog> backlog(String id, Snapshot upTo) {
    if (!VERSION.matcher(id).matches() || version(id) > version(upTo.id())) {
      return Optional.empty();
    }
    long commits = version(upTo.id()) - version(id);
    Optional<Instant> since =
        commits == 0
            ? Optional.empty()
            : errors.explained(
                () -> versions.committedAt(version(id) + 1, loaded(upTo).version().metadata()));
    return Optional.of(new Backlog(commits, since));
  }

  @Override
  public int rowGroups(Slice slice) {
    return reader.rowGroups(slice);
  }

  @Override
  public SliceSize size(Snapshot snapshot, Slice slice, List<Field> columns) {
    return reader.size(snapshot, slice, columns);
  }

  @Override
  public void read(
      Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink) {
    reader.read(snapshot, slice, part, columns, sink);
  }

  @Override
  public BitSet deletedRows(Snapshot snapshot, Slice slice, Part part) {
    return reader.deletedRows(slice, part);
  }

  @Override
  public void readByLibrary(
      Snapshot snapshot, Slice slice, List<Field> columns, Consumer<Batch> sink) {
    reader.readByLibrary(snapshot, slice, columns, sink);
  }

  @Override
  public void close() {
    storage.close();
  }

  /** Passes on the slices that these log files leave, and returns the keys that they name. */
  private Set<String> replay(
      LoadedVersion loaded,
      List<FileStatus> logFiles,
      List<Field> columns,
      BiConsumer<Slice, List<Bounds>> sink) {
    DeltaSnapshotReadSpec readState = loaded.readState();
    List<String> textPartitions = readState.textPartitions(loaded.snapshot().columns());
    BiConsumer<DeltaDataFile, Map<Field, Bounds>> bounded =
        (logged, recorded) -> {
          DeltaDataFile file = logged.keepingEmptyValuesOf(textPartitions);
          sink.accept(
              file.toSlice(readState.partitionOf(file)),
              errors.explained(() -> readState.bounds(columns, file, recorded)));
        };
    List<Field> inFiles = columns.stream().filter(readState::mayHaveStatistics).distinct().toList();
    return inFiles.isEmpty()
        ? log.forEachFile(logFiles, file -> bounded.accept(file, Map.of()))
        : log.forEachFile(
            logFiles,
            new FileStatisticsParser(inFiles, readState.mapping()),
            MAX_FILES_WITH_STATISTICS,
            bounded);
  }

  private static String fingerprint(String ofCommit) {
    return ofCommit + "-r" + REPLAY_REVISION;
  }

  private long version(String id) {
    if (!VERSION.matcher(id).matches()) {
      throw errors.refusal("\"" + id + "\" is not a Delta version. Give a number, such as 12.");
    }
    return Long.parseLong(id);
  }

  private LoadedVersion loaded(Snapshot snapshot) {
    LoadedVersion loaded = last.get();
    if (loaded == null || !loaded.snapshot().equals(snapshot)) {
      loaded = load(Optional.of(version(snapshot.id())));
    }
    if (!loaded.snapshot().equals(snapshot)) {
      throw errors.refusal("version " + snapshot.id() + " changed while it was read. Sync again.");
    }
    return loaded;
  }

  private LoadedVersion load(Optional<Long> number) {
    LoadedVersion loaded = errors.explained(() -> describe(versions.load(number)));
    last.set(loaded);
    return loaded;
  }

  private static LoadedVersion describe(DeltaVersion version) {
    DeltaMetadata metadata = version.metadata();
    ColumnMappingMode mapping = ColumnMappingMode.of(metadata.properties());
    DeltaSchemaParser schema =
        new DeltaSchemaParser(mapping, metadata.schema(), metadata.lastFieldId());
    DeltaSnapshotReadSpec readState =
        DeltaSnapshotReadSpec.of(mapping, schema, metadata.partitionColumns());
    Snapshot snapshot =
        new Snapshot(
            metadata.tableId(),
            Long.toString(version.number()),
            fingerprint(version.fingerprint()),
            schema.columns(),
            CanonicalJsonCodec.write(readState));
    return new LoadedVersion(snapshot, version, readState);
  }
}
