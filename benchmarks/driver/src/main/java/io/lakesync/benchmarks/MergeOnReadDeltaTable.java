package io.lakesync.benchmarks;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delta.kernel.TableManager;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Json;
import io.lakesync.testing.KernelLog;
import io.lakesync.testing.TableDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.roaringbitmap.RoaringBitmap;

/**
 * A Delta table whose commits have the form of a MERGE's: a file of deletion vectors for the old
 * rows, and a data file of the new ones. Spark would take longer over each than the sync that is to
 * be measured. Delta Kernel creates the table and writes its checkpoints, but it cannot store
 * vectors in files, so the commits are written here.
 */
final class MergeOnReadDeltaTable {
  private static final Engine ENGINE = DefaultEngine.create(new Configuration());
  private static final int CHECKPOINT_INTERVAL = 10;

  private final Path folder = Checkout.folder("table");
  private final BenchmarkTableSchema schema;
  private final Map<Path, LiveFile> files = new HashMap<>();
  private int version;

  /** A data file, and the action that last added it. */
  private record LiveFile(ObjectNode add, int rows, RoaringBitmap deleted) {}

  MergeOnReadDeltaTable(BenchmarkTableSchema schema) {
    this.schema = schema;
    new KernelLog(folder, schema.delta());
  }

  /** Where to write a data file. */
  Path dataFile(String name) {
    return folder.resolve(name + ".parquet");
  }

  /** A mirror in which each of today's files, if they are of about one size, is one segment. */
  TableDefinition mirrorWithSegmentPerFile() {
    long largest = files.keySet().stream().mapToLong(MergeOnReadDeltaTable::size).max().orElse(0);
    return schema.mirror(folder).set("lakesync.segment.targetSize", (largest / 1024 + 1) + "KB");
  }

  int liveFiles() {
    return files.size();
  }

  /** The size of the data files that have a live row. */
  long liveBytes() {
    return files.keySet().stream().mapToLong(MergeOnReadDeltaTable::size).sum();
  }

  /**
   * Makes one new version. A file that loses its last row leaves the table.
   *
   * @param added new files, each with its number of rows
   * @param deleted the positions of the rows that this commit takes out of each file
   */
  void commit(Map<Path, Integer> added, Map<Path, RoaringBitmap> deleted) throws IOException {
    List<String> actions = new ArrayList<>();
    DeletionVectorFile vectors = new DeletionVectorFile();
    deleted.forEach(
        (path, positions) -> {
          LiveFile old = requireNonNull(files.remove(path));
          actions.add(action("remove", removal(old.add())));
          RoaringBitmap all = RoaringBitmap.or(old.deleted(), positions);
          if (all.getCardinality() < old.rows()) {
            ObjectNode add = old.add().deepCopy().set("deletionVector", vectors.add(all));
            files.put(path, new LiveFile(add, old.rows(), all));
            actions.add(action("add", add));
          }
        });
    added.forEach(
        (path, rows) -> {
          ObjectNode add = addition(path, rows);
          files.put(path, new LiveFile(add, rows, new RoaringBitmap()));
          actions.add(action("add", add));
        });
    if (!deleted.isEmpty()) {
      vectors.writeTo(folder);
    }
    version++;
    Files.move(
        Files.write(folder.resolve("_next_commit"), actions),
        folder.resolve(String.format(Locale.ROOT, "_delta_log/%020d.json", version)),
        StandardCopyOption.ATOMIC_MOVE);
    if (version % CHECKPOINT_INTERVAL == 0) {
      TableManager.loadSnapshot(folder.toString()).build(ENGINE).writeCheckpoint(ENGINE);
    }
  }

  private static ObjectNode addition(Path file, int rows) {
    ObjectNode add =
        Json.object()
            .put("path", file.getFileName().toString())
            .put("size", size(file))
            .put("modificationTime", file.toFile().lastModified())
            .put("dataChange", true)
            .put("stats", Json.object().put("numRecords", rows).toString());
    add.putObject("partitionValues");
    return add;
  }

  /** It is dated long ago, so that checkpoints drop it as they would once a week had passed. */
  private static ObjectNode removal(ObjectNode add) {
    return add.deepCopy()
        .retain("path", "dataChange", "deletionVector")
        .put("deletionTimestamp", 0);
  }

  private static String action(String kind, ObjectNode fields) {
    return Json.object().set(kind, fields).toString();
  }

  private static long size(Path file) {
    return file.toFile().length();
  }
}
