package io.lakesync.lake.hudi.timeline;

import io.lakesync.lake.hudi.table.HudiTableFolder;
import io.lakesync.lake.hudi.table.HudiTableProperties;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Looks up the completion times of writes in the archived timeline. It reads only the archive files
 * whose range covers a requested instant.
 */
public final class ArchivedCompletionTimes {
  private final HudiTableFolder folder;
  private final HudiTableProperties properties;
  private final Map<String, String> completions = new HashMap<>();
  private @Nullable List<ArchivedTimelineParquetFile> unread;

  public ArchivedCompletionTimes(HudiTableFolder folder, HudiTableProperties properties) {
    this.folder = folder;
    this.properties = properties;
  }

  /** The write's completion time, or the instant itself if the archive no longer has the write. */
  public String of(String instant) throws IOException {
    Iterator<ArchivedTimelineParquetFile> files = unread().iterator();
    while (!completions.containsKey(instant) && files.hasNext()) {
      ArchivedTimelineParquetFile file = files.next();
      if (file.first().compareTo(instant) <= 0 && instant.compareTo(file.last()) <= 0) {
        completions.putAll(file.read("completionTime"));
        files.remove();
      }
    }
    return completions.getOrDefault(instant, instant);
  }

  private List<ArchivedTimelineParquetFile> unread() throws IOException {
    if (unread == null) {
      unread = new ArrayList<>(ArchivedTimelineParquetFile.list(folder, properties));
    }
    return unread;
  }
}
