package io.lakesync.lake.hudi.slices;

import io.lakesync.lake.hudi.table.HudiDataFile;
import io.lakesync.lake.hudi.table.HudiTableFolder;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.fs.FileStatus;

/** Lists the base files and log files in the table's folders, whether they are committed or not. */
final class DataFileListing {
  private static final String PARTITION_MARKER = ".hoodie_partition_metadata";
  private static final int CONCURRENT_REQUESTS = 16;

  /**
   * A listed file's length and modification time.
   *
   * @param inPartition whether the file's folder has Hudi's partition marker
   */
  record ListedDataFile(long length, long modifiedMillis, boolean inPartition) {}

  private final HudiTableFolder folder;
  private final Map<HudiDataFile, ListedDataFile> files = new ConcurrentHashMap<>();

  private DataFileListing(HudiTableFolder folder) {
    this.folder = folder;
  }

  static Map<HudiDataFile, ListedDataFile> of(HudiTableFolder folder, FolderSelection selection)
      throws InterruptedException, ExecutionException {
    DataFileListing listing = new DataFileListing(folder);
    ExecutorService requests = Executors.newFixedThreadPool(CONCURRENT_REQUESTS);
    try {
      Deque<Future<List<String>>> open = new ArrayDeque<>();
      for (String selected : selection.folders()) {
        open.add(requests.submit(() -> listing.visit(selected)));
      }
      while (!open.isEmpty()) {
        List<String> subfolders = open.remove().get();
        for (String child : selection.withSubfolders() ? subfolders : List.<String>of()) {
          open.add(requests.submit(() -> listing.visit(child)));
        }
      }
      return listing.files;
    } finally {
      requests.shutdownNow();
    }
  }

  /** Records the data files in one folder, and returns its subfolders. */
  private List<String> visit(String partition) throws IOException {
    List<FileStatus> entries;
    try {
      entries = folder.list(partition);
    } catch (FileNotFoundException e) {
      // The cleaner removed the folder after its parent was listed. The clean's plan will show
      // whether the snapshot needed it.
      return List.of();
    }
    List<String> names = entries.stream().map(entry -> entry.getPath().getName()).toList();
    boolean anotherTable = !partition.isEmpty() && names.contains(HudiTableFolder.METADATA);
    if (anotherTable) {
      return List.of();
    }
    boolean marked = names.stream().anyMatch(name -> name.startsWith(PARTITION_MARKER));
    List<String> subfolders = new ArrayList<>();
    for (FileStatus entry : entries) {
      String name = entry.getPath().getName();
      if (entry.isFile()) {
        ListedDataFile found =
            new ListedDataFile(entry.getLen(), entry.getModificationTime(), marked);
        HudiDataFile.parse(partition, name).ifPresent(file -> files.put(file, found));
      } else if (!name.equals(HudiTableFolder.METADATA)) {
        subfolders.add(HudiTableFolder.join(partition, name));
      }
    }
    return subfolders;
  }
}
