package io.lakesync.lake.hudi;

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
import io.lakesync.lake.common.CanonicalJsonCodec;
import io.lakesync.lake.common.ContentDigest;
import io.lakesync.lake.common.FailureRecordingSink;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.hudi.files.BaseFileOpener;
import io.lakesync.lake.hudi.library.HudiVerificationReader;
import io.lakesync.lake.hudi.merging.MergeSettings;
import io.lakesync.lake.hudi.merging.PayloadJarLoader;
import io.lakesync.lake.hudi.partitions.HudiPartitionColumns;
import io.lakesync.lake.hudi.partitions.PartitionPathBounds;
import io.lakesync.lake.hudi.reading.FileSliceReader;
import io.lakesync.lake.hudi.reading.HudiSnapshotReadSpec;
import io.lakesync.lake.hudi.schema.HudiSchemaResolver;
import io.lakesync.lake.hudi.schema.HudiSchemaWithNameHistory;
import io.lakesync.lake.hudi.slices.FileSliceChangeFinder;
import io.lakesync.lake.hudi.slices.FileSliceFinder;
import io.lakesync.lake.hudi.slices.FolderSelection;
import io.lakesync.lake.hudi.slices.MisreadTimestampRebuildMarkers;
import io.lakesync.lake.hudi.table.FileSlice;
import io.lakesync.lake.hudi.table.HudiDataFile;
import io.lakesync.lake.hudi.table.HudiTableFolder;
import io.lakesync.lake.hudi.table.HudiTableProperties;
import io.lakesync.lake.hudi.timeline.ActiveTimeline;
import io.lakesync.lake.hudi.timeline.CommittedInstants;
import io.lakesync.lake.storage.TableStorage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An open Hudi table. Snapshots come from the timeline, and each file slice is one slice. */
final class HudiTable implements LakeTable {
  /**
   * Hudi records no id for a table. A constant is safe, because file names, and therefore slice
   * ids, are never reused.
   */
  private static final String TABLE_ID = "hudi";

  private static final String BEFORE_FIRST_COMMIT = "0";

  private final Location location;
  private final HudiTableFolder folder;
  private final PayloadJarLoader payloadJar;
  private final Path scratch;
  private final AtomicReference<@Nullable FileSliceReader> lastReader = new AtomicReference<>();
  private final AtomicReference<@Nullable HudiVerificationReader> lastLibraryReader =
      new AtomicReference<>();

  /** The digests of the rules for reading and for merging, which are part of slices' ids. */
  private record RuleDigests(String read, String merge) {
    static RuleDigests of(HudiSnapshotReadSpec state, HudiTableProperties properties) {
      MisreadTimestampRebuildMarkers millis =
          new MisreadTimestampRebuildMarkers(
              new HudiSchemaWithNameHistory(state.schema()), properties.createdByHudi0());
      return new RuleDigests(
          millis.readDigest(),
          ContentDigest.of(CanonicalJsonCodec.write(state.merge()))
              + millis.mergeMarker(state.merge()));
    }
  }

  HudiTable(Location location, TableStorage storage) {
    scratch = storage.scratchFolder();
    payloadJar = new PayloadJarLoader(location.options().get("hudi.payloadJar"));
    folder = new HudiTableFolder(storage, storage.root());
    this.location = location;
  }

  @Override
  public Snapshot latest() {
    return explained(() -> snapshot(ActiveTimeline::committed));
  }

  @Override
  public Snapshot at(String id) {
    return explained(() -> snapshot(timeline -> committedAt(timeline, id)));
  }

  @Override
  public void slices(Snapshot snapshot, List<Field> columns, BiConsumer<Slice, List<Bounds>> sink) {
    explained(() -> slicesWithBounds(HudiSnapshotReadSpec.of(snapshot), columns)).forEach(sink);
  }

  @Override
  public Optional<Set<String>> changedSlices(
      Snapshot from, Snapshot to, List<Field> columns, BiConsumer<Slice, List<Bounds>> added) {
    HudiSnapshotReadSpec before = HudiSnapshotReadSpec.of(from);
    HudiSnapshotReadSpec state = HudiSnapshotReadSpec.of(to);
    if (!from.columns().equals(to.columns())
        || !before.partitioning().equals(state.partitioning())) {
      return Optional.empty();
    }
    HudiTableProperties properties = explained(() -> HudiTableProperties.load(folder));
    if (!RuleDigests.of(before, properties).equals(RuleDigests.of(state, properties))) {
      return Optional.empty();
    }
    Optional<FileSliceChangeFinder.Changes> changes =
        explained(() -> new FileSliceChangeFinder(folder, properties).find(before, state));
    changes
        .map(found -> explained(() -> withBounds(found.slices(), state, properties, columns)))
        .ifPresent(slices -> slices.forEach(added));
    return changes.map(
        found ->
            found.groups().stream().map(HudiDataFile.FileGroup::key).collect(Collectors.toSet()));
  }

  @Override
  public String keyOf(Slice slice) {
    return FileSlice.of(slice).group().key();
  }

  @Override
  public Optional<ColumnNameHistory> nameHistory(Snapshot snapshot) {
    return Optional.of(
        explained(
            () ->
                new HudiSchemaWithNameHistory(HudiSnapshotReadSpec.of(snapshot).schema())
                    .nameHistory()));
  }

  @Override
  public Optional<Backlog> backlog(String id, Snapshot upTo) {
    if (id.equals(upTo.id())) {
      return Optional.of(new Backlog(0, Optional.empty()));
    }
    NavigableSet<String> instants = HudiSnapshotReadSpec.of(upTo).committed().active();
    if (!instants.contains(id)) {
      return Optional.empty();
    }
    Set<String> later = instants.tailSet(id, false);
    ActiveTimeline timeline =
        explained(() -> ActiveTimeline.list(folder, HudiTableProperties.load(folder)));
    return Optional.of(new Backlog(later.size(), timeline.firstCompletion(later)));
  }

  @Override
  public int rowGroups(Slice slice) {
    return explained(() -> new BaseFileOpener(folder, FileSlice.of(slice)).rowGroups());
  }

  @Override
  public SliceSize size(Snapshot snapshot, Slice slice, List<Field> columns) {
    return explained(() -> reader(snapshot).size(FileSlice.of(slice), slice.rows(), columns));
  }

  @Override
  public void read(
      Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink) {
    if (isEmpty(slice, part)) {
      return;
    }
    readInto(
        sink,
        watched -> reader(snapshot).read(FileSlice.of(slice), slice.rows(), part, columns, watched),
        this::explain);
  }

  @Override
  public BitSet deletedRows(Snapshot snapshot, Slice slice, Part part) {
    return isEmpty(slice, part)
        ? new BitSet()
        : explained(() -> reader(snapshot).touchedRows(FileSlice.of(slice), part));
  }

  @Override
  public void readByLibrary(
      Snapshot snapshot, Slice slice, List<Field> columns, Consumer<Batch> sink) {
    FileSlice files = FileSlice.of(slice);
    String group = files.path(files.base() != null ? files.base() : files.logs().get(0));
    readInto(
        sink,
        watched -> libraryReader(snapshot).read(files, columns, watched),
        e ->
            e instanceof ReadRefusedException
                ? explain(e)
                : folder.storage().explainLibraryFailure(e, "Hudi's own reader", group));
  }

  @Override
  public void close() {
    try {
      payloadJar.close();
    } catch (IOException e) {
      throw explain(e);
    } finally {
      folder.storage().close();
    }
  }

  /** A slice that cannot be split counts as one row group, so only one part has its rows. */
  private static boolean isEmpty(Slice slice, Part part) {
    return !slice.splittable() && !part.holds(0, 1);
  }

  private Map<Slice, List<Bounds>> slicesWithBounds(HudiSnapshotReadSpec state, List<Field> columns)
      throws IOException, InterruptedException, ExecutionException {
    HudiTableProperties properties = HudiTableProperties.load(folder);
    List<FileSlice> found =
        new FileSliceFinder(folder, properties, state.committed(), FolderSelection.ALL).find();
    return withBounds(found, state, properties, columns);
  }

  private static Map<Slice, List<Bounds>> withBounds(
      List<FileSlice> found,
      HudiSnapshotReadSpec state,
      HudiTableProperties properties,
      List<Field> columns) {
    RuleDigests rules = RuleDigests.of(state, properties);
    PartitionPathBounds folders =
        new PartitionPathBounds(
            properties,
            state.partitioning(),
            new HudiSchemaWithNameHistory(state.schema()).columns(columns));
    Map<Slice, List<Bounds>> slices = new LinkedHashMap<>();
    for (FileSlice slice : found) {
      String reading = rules.read() + state.partitioning().rebuildMarker(slice.partition());
      slices.put(slice.toSlice(reading, rules.merge()), folders.of(slice.partition()));
    }
    return slices;
  }

  private Snapshot snapshot(Function<ActiveTimeline, CommittedInstants> choice) throws IOException {
    HudiTableProperties properties = HudiTableProperties.load(folder);
    MergeSettings merge = MergeSettings.of(properties, payloadJar);
    ActiveTimeline timeline = ActiveTimeline.list(folder, properties);
    CommittedInstants committed = choice.apply(timeline);
    HudiSchemaWithNameHistory.Serialized text =
        new HudiSchemaResolver(folder, properties, committed).find(timeline);
    HudiSchemaWithNameHistory schema = new HudiSchemaWithNameHistory(text);
    HudiPartitionColumns partitioning = HudiPartitionColumns.of(properties, schema);
    long completedMillis = timeline.lastCompletionMillis(committed.active());
    HudiSnapshotReadSpec state =
        new HudiSnapshotReadSpec(committed, text, partitioning, merge, completedMillis);
    List<Field> fields =
        new MisreadTimestampRebuildMarkers(schema, properties.createdByHudi0())
            .withReadRules().stream().map(partitioning::withReadRule).toList();
    String id = committed.active().isEmpty() ? BEFORE_FIRST_COMMIT : committed.active().last();
    return new Snapshot(TABLE_ID, id, state.fingerprint(), fields, CanonicalJsonCodec.write(state));
  }

  private static CommittedInstants committedAt(ActiveTimeline timeline, String id) {
    NavigableSet<String> instants = timeline.completed().navigableKeySet();
    if (instants.contains(id) || (instants.isEmpty() && id.equals(BEFORE_FIRST_COMMIT))) {
      return timeline.committedUpTo(id);
    }
    throw new ReadRefusedException(
        "\"%s\" is not a completed instant of its active timeline. %s"
            .formatted(
                id,
                instants.isEmpty()
                    ? "Commit something first."
                    : "Name one from " + instants.first() + " to " + instants.last() + "."));
  }

  /** Reuses the last reader, so that a task parses a snapshot's schemas once for all its slices. */
  private FileSliceReader reader(Snapshot snapshot) {
    FileSliceReader reader = lastReader.get();
    if (reader == null || !reader.isFor(snapshot)) {
      reader = new FileSliceReader(folder, snapshot, payloadJar, scratch);
      lastReader.set(reader);
    }
    return reader;
  }

  private HudiVerificationReader libraryReader(Snapshot snapshot) {
    HudiVerificationReader reader = lastLibraryReader.get();
    if (reader == null || !reader.isFor(snapshot)) {
      reader = new HudiVerificationReader(folder, snapshot, scratch);
      lastLibraryReader.set(reader);
    }
    return reader;
  }

  private interface Reading {
    void into(Consumer<Batch> sink) throws IOException;
  }

  /** Runs a read and explains its failure, unless the sink threw it. */
  private static void readInto(
      Consumer<Batch> sink, Reading reading, Function<Throwable, LakeException> explanation) {
    FailureRecordingSink<Batch> watched = new FailureRecordingSink<>(sink);
    try {
      reading.into(watched);
    } catch (IOException | RuntimeException | LinkageError e) {
      throw watched.failure().orElseGet(() -> explanation.apply(e));
    }
  }

  private <T> T explained(Callable<T> step) {
    try {
      return step.call();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw explain(e);
    } catch (Exception e) {
      throw explain(e);
    }
  }

  private LakeException explain(Throwable failure) {
    return failure instanceof ReadRefusedException
        ? new LakeException("Cannot read " + location + ": " + failure.getMessage(), failure)
        : folder.storage().explain(failure);
  }
}
