package io.lakesync.lake.hudi.slices;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.hudi.files.HudiLogBlock;
import io.lakesync.lake.hudi.files.LogBlockScanner;
import io.lakesync.lake.hudi.files.WriterSchemaRowReader;
import io.lakesync.lake.hudi.schema.AvroColumn;
import io.lakesync.lake.hudi.table.HudiTableFolder;
import io.lakesync.lake.hudi.table.HudiTableProperties;
import io.lakesync.lake.hudi.timeline.ActiveTimeline;
import io.lakesync.lake.hudi.timeline.ArchivedTimelineParquetFile;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hudi.common.model.HoodieLogFile;
import org.apache.hudi.storage.StoragePath;

/** Finds the latest writes in Hudi's archived timeline, without reading all of it. */
record ArchivedWriteFinder(HudiTableFolder folder, HudiTableProperties properties) {
  private static final String LOG_PREFIX = ".commits_.archive.";
  private static final Type TEXT = Type.of(Type.Kind.STRING);

  /** The action of each archived write from this instant on, by instant. */
  Map<String, String> since(String oldest) throws IOException {
    return (properties.beforeHudi1() ? inLogFiles(oldest) : inParquetFiles(oldest))
        .tailMap(oldest, true);
  }

  private NavigableMap<String, String> inParquetFiles(String oldest) throws IOException {
    NavigableMap<String, String> writes = new TreeMap<>();
    for (ArchivedTimelineParquetFile file : ArchivedTimelineParquetFile.list(folder, properties)) {
      if (file.last().compareTo(oldest) >= 0) {
        writes.putAll(file.read("action"));
      }
    }
    writes.values().retainAll(ActiveTimeline.COMMITS);
    return writes;
  }

  /** Hudi archives writes in order, so the blocks are read backwards until one has an older one. */
  private NavigableMap<String, String> inLogFiles(String oldest) throws IOException {
    NavigableMap<String, String> writes = new TreeMap<>();
    for (FileStatus file : logFilesNewestFirst()) {
      String path = HudiTableFolder.join(properties.archiveFolder(), file.getPath().getName());
      List<HudiLogBlock> blocks = LogBlockScanner.avroBlocks(folder, path, file.getLen());
      for (int i = blocks.size() - 1; i >= 0; i--) {
        writes.putAll(writesIn(blocks.get(i)));
        if (writes.lowerKey(oldest) != null) {
          return writes;
        }
      }
    }
    return writes;
  }

  private List<FileStatus> logFilesNewestFirst() throws IOException {
    return folder.listIfPresent(properties.archiveFolder()).stream()
        .filter(file -> file.getPath().getName().startsWith(LOG_PREFIX))
        .sorted(Comparator.comparingInt((FileStatus file) -> version(file.getPath())).reversed())
        .toList();
  }

  private static int version(Path log) {
    return new HoodieLogFile(new StoragePath(log.getName())).getLogVersion();
  }

  private static Map<String, String> writesIn(HudiLogBlock block) throws IOException {
    Map<String, String> writes = new HashMap<>();
    try (WriterSchemaRowReader entries = block.open()) {
      List<AvroColumn> all = entries.columns();
      List<AvroColumn> wanted =
          Stream.of("commitTime", "actionType")
              .flatMap(name -> all.stream().filter(column -> column.name().equals(name)))
              .toList();
      entries.read(wanted, batch -> addWrites(batch, writes));
    }
    return writes;
  }

  private static void addWrites(Batch entries, Map<String, String> writes) {
    for (int row = 0; row < entries.rows(); row++) {
      if (entries.columns().get(0).get(row, TEXT) instanceof String instant
          && entries.columns().get(1).get(row, TEXT) instanceof String action
          && ActiveTimeline.COMMITS.contains(action)) {
        writes.put(instant, action);
      }
    }
  }
}
