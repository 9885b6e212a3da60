package io.lakesync.lake.delta.log;

import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.fs.Path;
import io.delta.kernel.internal.replay.ActionWrapper;
import io.delta.kernel.internal.replay.ActionsIterator;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.FileStatus;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.storage.TableStorage;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lists a version's data files from the log, with Kernel's internal classes. Kernel's public scan
 * is not used, because it fails on a schema with any type that Kernel does not know.
 */
public final class DeltaDataFileLister {
  private static final StructType ADD =
      fileAction("path", "deletionVector", "size", "modificationTime")
          .add("partitionValues", new MapType(StringType.STRING, StringType.STRING, true));
  private static final StructType ADDS = new StructType().add("add", ADD);
  private static final StructType ADDS_AND_REMOVES =
      ADDS.add("remove", fileAction("path", "deletionVector"));

  private final Engine engine;
  private final Path root;
  private final DeltaErrorExplainer errors;

  public DeltaDataFileLister(TableStorage storage, Engine engine, DeltaErrorExplainer errors) {
    this.engine = engine;
    this.root = new Path(storage.root().toUri());
    this.errors = errors;
  }

  /** What identifies a data file, with its deletion vector, in the log's actions. */
  public String keyOf(DeltaDataFile file) {
    return DeltaLogReplay.key(root.toUri(), file.path(), file.deletionVector());
  }

  /**
   * Passes to the sink the data files that these log files, newest first, add and do not remove. An
   * exception that the sink throws passes through unchanged.
   *
   * @return the {@link #keyOf keys} of the files that their commits add or remove
   */
  public Set<String> forEachFile(List<FileStatus> log, Consumer<DeltaDataFile> sink) {
    DeltaLogReplay replay = new DeltaLogReplay(root.toUri());
    try (ActionsIterator actions =
        new ActionsIterator(
            engine, log, ADDS_AND_REMOVES, ADDS, Optional.empty(), Optional.empty())) {
      long commit = -1;
      while (errors.explained(actions::hasNext)) {
        ActionWrapper batch = errors.explained(actions::next);
        if (batch.isFromCheckpoint() || batch.getVersion() != commit) {
          replay.endCommit();
          commit = batch.getVersion();
        }
        errors.explained(() -> apply(batch, replay)).forEach(sink);
      }
    } catch (IOException e) {
      throw errors.explain(e);
    }
    replay.endCommit();
    replay.takeLive().forEach(sink);
    return replay.keysInCommits();
  }

  /**
   * As above, but passes each data file with the bounds from its statistics. Reading the statistics
   * takes further passes over the log, during which all the files are held in memory, so a table
   * with more than {@code limit} files is refused.
   */
  public Set<String> forEachFile(
      List<FileStatus> log,
      FileStatisticsParser statistics,
      int limit,
      BiConsumer<DeltaDataFile, Map<Field, Bounds>> sink) {
    Set<DeltaDataFile> waiting = new HashSet<>();
    Set<String> keys =
        forEachFile(
            log,
            file -> {
              if (waiting.size() == limit) {
                throw errors.refusal(
                    "it has over %s files, which is the limit for a filter that reads their statistics. Compact it, or filter by partition columns alone."
                        .formatted(limit));
              }
              waiting.add(file);
            });
    takeFilesWithStatistics(
        log, ADD.add("stats", StringType.STRING), statistics::ofJson, waiting, sink);
    Map<DeltaDataFile, Map<Field, Bounds>> parsed = new HashMap<>();
    try {
      StructType add = ADD.add("stats_parsed", statistics.parsedSchema());
      takeFilesWithStatistics(log, add, statistics::ofStruct, waiting, parsed::put);
    } catch (LakeException e) {
      // Kernel fails if stats_parsed has none of the columns, or has one in the type that it had
      // before it was widened. The remaining files then have no bounds.
      if (DeltaErrorExplainer.isStorageFault(e)) {
        throw e;
      }
    }
    parsed.forEach(sink);
    waiting.forEach(file -> sink.accept(file, Map.of()));
    return keys;
  }

  /**
   * Scans the log for add actions that have statistics in the last field of {@code add}. Each such
   * file is removed from {@code waiting} and passed to the sink.
   */
  private void takeFilesWithStatistics(
      List<FileStatus> log,
      StructType add,
      BiFunction<ColumnVector, Integer, Map<Field, Bounds>> bounds,
      Set<DeltaDataFile> waiting,
      BiConsumer<DeltaDataFile, Map<Field, Bounds>> sink) {
    try (ActionsIterator actions =
        new ActionsIterator(engine, log, new StructType().add("add", add), Optional.empty())) {
      while (!waiting.isEmpty() && errors.explained(actions::hasNext)) {
        ColumnVector adds = errors.explained(actions::next).getColumnarBatch().getColumnVector(0);
        ColumnVector stats = adds.getChild(ADD.length());
        for (int row = 0; row < adds.getSize(); row++) {
          DeltaDataFile file =
              adds.isNullAt(row) || stats.isNullAt(row) ? null : dataFile(adds, row);
          if (file != null && waiting.remove(file)) {
            sink.accept(file, bounds.apply(stats, row));
          }
        }
      }
    } catch (IOException e) {
      throw errors.explain(e);
    }
  }

  private static List<DeltaDataFile> apply(ActionWrapper actions, DeltaLogReplay replay) {
    ColumnarBatch batch = actions.getColumnarBatch();
    ColumnVector adds = batch.getColumnVector(0);
    for (int row = 0; row < batch.getSize(); row++) {
      if (actions.isFromCheckpoint()) {
        if (!adds.isNullAt(row)) {
          replay.addFromCheckpoint(dataFile(adds, row));
        }
      } else if (!adds.isNullAt(row)) {
        replay.add(dataFile(adds, row));
      } else if (!batch.getColumnVector(1).isNullAt(row)) {
        ColumnVector removes = batch.getColumnVector(1);
        replay.remove(removes.getChild(0).getString(row), deletionVector(removes, row));
      }
    }
    return replay.takeLive();
  }

  private static StructType fileAction(String... fields) {
    return new StructType(Arrays.stream(fields).map(AddFile.SCHEMA_WITHOUT_STATS::get).toList());
  }

  private static DeltaDataFile dataFile(ColumnVector adds, int row) {
    SortedMap<String, String> partitionValues = new TreeMap<>();
    if (!adds.getChild(4).isNullAt(row)) {
      partitionValues.putAll(VectorUtils.toJavaMap(adds.getChild(4).getMap(row)));
      partitionValues.values().removeIf(Objects::isNull);
    }
    return new DeltaDataFile(
        adds.getChild(0).getString(row),
        adds.getChild(2).getLong(row),
        adds.getChild(3).getLong(row),
        partitionValues,
        deletionVector(adds, row));
  }

  private static DeltaDataFile.@Nullable DeletionVector deletionVector(
      ColumnVector actions, int row) {
    DeletionVectorDescriptor vector =
        DeletionVectorDescriptor.fromColumnVector(actions.getChild(1), row);
    return vector == null
        ? null
        : new DeltaDataFile.DeletionVector(
            vector.getStorageType(),
            vector.getPathOrInlineDv(),
            vector.getOffset().orElse(null),
            vector.getSizeInBytes(),
            vector.getCardinality());
  }
}
