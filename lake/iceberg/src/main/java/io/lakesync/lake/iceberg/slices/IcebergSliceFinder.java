package io.lakesync.lake.iceberg.slices;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.DataFileWithDeletesOrLogs;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.common.CanonicalJsonCodec;
import io.lakesync.lake.common.ContentDigest;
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
import java.util.function.Predicate;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.ContentFileUtil;
import org.jspecify.annotations.Nullable;

/**
 * Makes one slice for each data file of a snapshot. The slice's id is the file's sequence number,
 * followed by a hash of the file and of the delete files that can apply to it. Changing how the id
 * is made rebuilds every Iceberg mirror.
 */
public final class IcebergSliceFinder {
  private static final int MANIFESTS_AT_ONCE = 8;

  private final TableMetadata metadata;
  private final long snapshotId;
  private final FileIO io;
  private final Map<String, Integer> copies = new HashMap<>();
  private @Nullable SharedDeleteFileNumbering shared;

  /** A slice, with the bounds of the columns that were asked for. */
  public record SliceWithBounds(Slice slice, List<Bounds> bounds) {}

  public IcebergSliceFinder(TableMetadata metadata, long snapshotId, FileIO io) {
    this.metadata = metadata;
    this.snapshotId = snapshotId;
    this.io = io;
  }

  public void find(List<NestedField> bounded, Consumer<SliceWithBounds> sink) throws IOException {
    Table whole =
        new BaseTable(new StaticTableOperations(metadata, io), metadata.location(), report -> {});
    find(whole, path -> true, bounded, sink);
  }

  /** Finds only the slices of those data files in these manifests whose paths are wanted. */
  void find(
      List<ManifestFile> manifests,
      Predicate<String> wanted,
      List<NestedField> bounded,
      Consumer<SliceWithBounds> sink)
      throws IOException {
    SnapshotOfSomeManifests some =
        new SnapshotOfSomeManifests(metadata.snapshot(snapshotId), manifests);
    find(some.asTable(metadata, io), wanted, bounded, sink);
  }

  private void find(
      Table table,
      Predicate<String> wanted,
      List<NestedField> bounded,
      Consumer<SliceWithBounds> sink)
      throws IOException {
    // In the library's shared pool, a table whose storage hangs would hold up other tables.
    ExecutorService threads = Executors.newFixedThreadPool(MANIFESTS_AT_ONCE);
    List<SliceWithBounds> withDeletes = new ArrayList<>();
    try (CloseableIterable<FileScanTask> tasks =
        scan(table, bounded).planWith(threads).planFiles()) {
      for (FileScanTask task : tasks) {
        if (!wanted.test(task.file().location())) {
          continue;
        }
        List<DataFileAndDeletesDescriptor.OwnDelete> own = new ArrayList<>();
        List<DeleteFile> others = new ArrayList<>();
        for (DeleteFile delete : deletes(task)) {
          if (ContentFileUtil.isFileScoped(delete)) {
            own.add(DataFileAndDeletesDescriptor.OwnDelete.of(delete));
          } else {
            others.add(delete);
          }
        }
        DataFileAndDeletesDescriptor locator = locator(task, own, others);
        ManifestColumnBounds bounds = new ManifestColumnBounds(task.file(), task.spec(), locator);
        SliceWithBounds found =
            new SliceWithBounds(
                slice(task, others, locator), bounded.stream().map(bounds::of).toList());
        if (found.slice().hasDeletes()) {
          withDeletes.add(found);
        } else {
          sink.accept(found);
        }
      }
    } finally {
      threads.shutdownNow();
    }
    // These come last, so that their file ids differ from the ids of any copies without deletes.
    for (SliceWithBounds found : withDeletes) {
      sink.accept(new SliceWithBounds(withNumberedFileId(found.slice()), found.bounds()));
    }
  }

  private TableScan scan(Table table, List<NestedField> bounded) {
    TableScan scan = table.newScan().useSnapshot(snapshotId);
    List<String> names =
        bounded.stream()
            .map(field -> scan.schema().findColumnName(field.fieldId()))
            .filter(Objects::nonNull)
            .toList();
    return names.isEmpty() ? scan : scan.includeColumnStats(names);
  }

  private DataFileAndDeletesDescriptor locator(
      FileScanTask task, List<DataFileAndDeletesDescriptor.OwnDelete> own, List<DeleteFile> others)
      throws IOException {
    return new DataFileAndDeletesDescriptor(
        DataFileAndDeletesDescriptor.FileReference.of(task.file()),
        PartitionValueCodec.constants(task.spec(), task.partition()),
        own,
        others.isEmpty() ? "" : shared().encode(others));
  }

  private Slice slice(
      FileScanTask task, List<DeleteFile> others, DataFileAndDeletesDescriptor locator)
      throws IOException {
    DataFile file = task.file();
    List<String> own =
        locator.ownDeletes().stream()
            .map(d -> d.file().path() + "@" + d.offset())
            .sorted()
            .toList();
    String rest = others.isEmpty() ? "" : shared().hash(others);
    DataFileWithDeletesOrLogs changes = null;
    if (!own.isEmpty() || !others.isEmpty()) {
      boolean byKey = others.stream().anyMatch(d -> d.content() == FileContent.EQUALITY_DELETES);
      changes =
          new DataFileWithDeletesOrLogs(
              byKey
                  ? DataFileWithDeletesOrLogs.Kind.KEY_DELETES
                  : DataFileWithDeletesOrLogs.Kind.POSITION_DELETES,
              id(file, locator, List.of(), ""),
              file.fileSizeInBytes(),
              true);
    }
    return new Slice(
        numbered(id(file, locator, own, rest)),
        PartitionValueCodec.key(task.spec(), task.partition()),
        file.fileSizeInBytes(),
        true,
        CanonicalJsonCodec.write(locator),
        changes,
        Slice.Rows.ALL);
  }

  private static String id(
      DataFile file, DataFileAndDeletesDescriptor locator, List<String> own, String sharedHash) {
    return HexFormat.of().toHexDigits(Objects.requireNonNullElse(file.dataSequenceNumber(), 0L))
        + ContentDigest.of(
            CanonicalJsonCodec.write(
                List.of(locator.file(), locator.constants(), own, sharedHash)));
  }

  /** If a file was added twice, its rows count twice, so each copy needs its own id. */
  private String numbered(String id) {
    int copy = copies.merge(id, 1, Integer::sum);
    return copy == 1 ? id : id + "#" + copy;
  }

  private Slice withNumberedFileId(Slice slice) {
    DataFileWithDeletesOrLogs file = Objects.requireNonNull(slice.changes());
    return new Slice(
        slice.id(),
        slice.partition(),
        slice.bytes(),
        slice.splittable(),
        slice.locator(),
        new DataFileWithDeletesOrLogs(
            file.kind(), numbered(file.fileId()), file.fileBytes(), file.fileSplittable()),
        slice.rows());
  }

  /**
   * The task's delete files, without the position deletes whose range of paths excludes the data
   * file. The library matches those to their whole partition.
   */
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

  private SharedDeleteFileNumbering shared() throws IOException {
    if (shared == null) {
      shared = new SharedDeleteFileNumbering(metadata, snapshotId, io);
    }
    return shared;
  }
}
