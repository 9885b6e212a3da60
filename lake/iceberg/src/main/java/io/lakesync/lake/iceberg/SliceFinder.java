package io.lakesync.lake.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.common.Digest;
import io.lakesync.lake.common.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.ContentFileUtil;
import org.jspecify.annotations.Nullable;

/**
 * Makes a slice of each data file of a snapshot. Its id is the file's sequence number, and a hash
 * of the file and of the delete files that can affect it. Any change to that rebuilds every mirror.
 */
final class SliceFinder {
  private static final int MANIFESTS_AT_ONCE = 8;

  private final TableMetadata metadata;
  private final long snapshotId;
  private final FileIO io;
  private final Map<String, Integer> copies = new HashMap<>();
  private @Nullable SharedDeletes shared;

  /** A slice, with the bounds of the columns that were asked for. */
  record Found(Slice slice, List<Bounds> bounds) {}

  SliceFinder(TableMetadata metadata, long snapshotId, FileIO io) {
    this.metadata = metadata;
    this.snapshotId = snapshotId;
    this.io = io;
  }

  void find(List<NestedField> bounded, Consumer<Found> sink) throws IOException {
    // In the library's own pool, a table whose storage hangs would hold up the others.
    ExecutorService threads = Executors.newFixedThreadPool(MANIFESTS_AT_ONCE);
    try (CloseableIterable<FileScanTask> tasks = scan(bounded).planWith(threads).planFiles()) {
      for (FileScanTask task : tasks) {
        List<Locator.OwnDelete> own = new ArrayList<>();
        List<DeleteFile> others = new ArrayList<>();
        for (DeleteFile delete : deletes(task)) {
          if (ContentFileUtil.isFileScoped(delete)) {
            own.add(Locator.OwnDelete.of(delete));
          } else {
            others.add(delete);
          }
        }
        Locator locator = locator(task, own, others);
        FileBounds bounds = new FileBounds(task.file(), task.spec(), locator);
        sink.accept(
            new Found(slice(task, others, locator), bounded.stream().map(bounds::of).toList()));
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private TableScan scan(List<NestedField> bounded) {
    TableScan scan =
        new BaseTable(new StaticTableOperations(metadata, io), metadata.location(), report -> {})
            .newScan()
            .useSnapshot(snapshotId);
    List<String> names =
        bounded.stream()
            .map(field -> scan.schema().findColumnName(field.fieldId()))
            .filter(Objects::nonNull)
            .toList();
    return names.isEmpty() ? scan : scan.includeColumnStats(names);
  }

  private Locator locator(FileScanTask task, List<Locator.OwnDelete> own, List<DeleteFile> others)
      throws IOException {
    return new Locator(
        Locator.Stored.of(task.file()),
        PartitionValues.constants(task.spec(), task.partition()),
        own,
        others.isEmpty() ? "" : shared().name(others));
  }

  private Slice slice(FileScanTask task, List<DeleteFile> others, Locator locator)
      throws IOException {
    DataFile file = task.file();
    List<String> own =
        locator.ownDeletes().stream()
            .map(d -> d.file().path() + "@" + d.offset())
            .sorted()
            .toList();
    String rest = others.isEmpty() ? "" : shared().hash(others);
    String id =
        HexFormat.of().toHexDigits(Objects.requireNonNullElse(file.dataSequenceNumber(), 0L))
            + Digest.of(Json.write(List.of(locator.file(), locator.constants(), own, rest)));
    // A file that was added twice has its rows twice.
    int copy = copies.merge(id, 1, Integer::sum);
    return new Slice(
        copy == 1 ? id : id + "#" + copy,
        PartitionValues.key(task.spec(), task.partition()),
        file.fileSizeInBytes(),
        file.format() == FileFormat.PARQUET,
        Json.write(locator));
  }

  /** The library matches a file of positions to its whole partition, whatever paths it spans. */
  private static List<DeleteFile> deletes(FileScanTask task) {
    ByteBuffer path = UTF_8.encode(task.file().location());
    return task.deletes().stream()
        .filter(
            delete ->
                delete.content() == FileContent.EQUALITY_DELETES
                    || (compare(delete.lowerBounds(), path) <= 0
                        && compare(delete.upperBounds(), path) >= 0))
        .toList();
  }

  private static int compare(@Nullable Map<Integer, ByteBuffer> bounds, ByteBuffer path) {
    ByteBuffer bound =
        bounds == null ? null : bounds.get(MetadataColumns.DELETE_FILE_PATH.fieldId());
    return bound == null ? 0 : Comparators.unsignedBytes().compare(bound, path);
  }

  private SharedDeletes shared() throws IOException {
    if (shared == null) {
      shared = new SharedDeletes(metadata, snapshotId, io);
    }
    return shared;
  }
}
