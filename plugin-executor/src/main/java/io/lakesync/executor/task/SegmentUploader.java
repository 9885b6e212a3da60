package io.lakesync.executor.task;

import io.lakesync.core.wire.BuildTaskConfig;
import io.lakesync.executor.dimension.DimensionSegmentCheckAndRename;
import io.lakesync.executor.segment.RowMapAndSortOrderRecorder;
import io.lakesync.pinot.adapter.PinotAdapter;
import io.lakesync.pinot.table.DeepStoreTableFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Uploads segments. Where possible it writes the archive to the deep store and sends the controller
 * only the metadata. Otherwise it sends the controller the whole archive.
 */
final class SegmentUploader {
  private static final Logger LOG = LoggerFactory.getLogger(SegmentUploader.class);
  private static final List<String> METADATA = List.of("metadata.properties", "creation.meta");

  /** Below this size, gzip takes less time than asking whether the cluster supports Zstandard. */
  private static final long MIN_ZSTD_BYTES = 1 << 20;

  private final BuildTaskConfig task;
  private final TableConfig table;
  private final String schema;
  private final MinionControllerClient controller;
  private volatile Optional<DeepStoreTableFolder> deepStore;

  SegmentUploader(
      BuildTaskConfig task, TableConfig table, String schema, MinionControllerClient controller) {
    this.table = table;
    this.schema = schema;
    this.task = task;
    this.controller = controller;
    this.deepStore =
        task.deepStore()
            .map(DeepStoreTableFolder::new)
            .filter(store -> store.takesDirectWrites() && !controllerNeedsBytes(table));
  }

  /**
   * Uploads a segment. If that fails, the controller erases any file left in the deep store, since
   * only it can tell whether another attempt of this task has made the segment live.
   *
   * @return false if the swap is no longer open
   */
  boolean upload(Path segment) throws Exception {
    String name = segment.getFileName().toString();
    if (table.isDimTable()) {
      new DimensionSegmentCheckAndRename(table, Schema.fromString(schema)).prepare(segment);
      return controller.stageDimensionSegment(name, SegmentArchiver.pack(segment, false));
    }
    Path rowMap = RowMapAndSortOrderRecorder.fileBeside(segment);
    if (Files.exists(rowMap) && !controller.storeRowMap(name, rowMap)) {
      return false;
    }
    boolean large = FileUtils.sizeOfDirectory(segment.toFile()) >= MIN_ZSTD_BYTES;
    Path archive =
        SegmentArchiver.pack(segment, large && PinotAdapter.current().clusterTakesZstd());
    if (!writeToDeepStore(name, archive)) {
      return controller.upload(name, archive, false);
    }
    return controller.upload(name, SegmentArchiver.pack(metadataOf(segment), false), true);
  }

  /**
   * The controller needs the whole archive to encrypt it, or to check it against the storage quota.
   */
  private static boolean controllerNeedsBytes(TableConfig table) {
    return table.getValidationConfig().getCrypterClassName() != null
        || (table.getQuotaConfig() != null && table.getQuotaConfig().getStorage() != null);
  }

  /**
   * Returns false if it did not write. A minion may lack the permission, since Pinot's own tasks
   * only read the deep store.
   */
  private boolean writeToDeepStore(String name, Path archive) throws InterruptedException {
    if (deepStore.isEmpty()) {
      return false;
    }
    try {
      deepStore.get().write(name, archive);
      return true;
    } catch (Exception e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      LOG.warn("{}: cannot write to the deep store, so the controller will", task.table(), e);
      deepStore = Optional.empty();
      return false;
    }
  }

  private static Path metadataOf(Path segment) throws Exception {
    Path copy = Files.createDirectory(segment.resolveSibling("metadata"));
    try (Stream<Path> files = Files.walk(segment)) {
      for (Path file : files.filter(f -> METADATA.contains(f.getFileName().toString())).toList()) {
        Files.copy(file, copy.resolve(file.getFileName()));
      }
    }
    return copy;
  }
}
