package io.lakesync.lake.hudi.timeline;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.hudi.table.HudiTableFolder;
import io.lakesync.lake.hudi.table.HudiTableProperties;
import io.lakesync.lake.parquet.ParquetFile;
import io.lakesync.lake.parquet.RequestedColumn;
import io.lakesync.lake.parquet.SkippedRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/**
 * Looks up the completion times of writes in the archived timeline. It reads only the archive files
 * whose range covers a requested instant.
 */
public final class ArchivedCompletionTimes {
  private static final Pattern FILE = Pattern.compile("(\\d+)_(\\d+)_\\d+\\.parquet");
  private static final Type TEXT = Type.of(Type.Kind.STRING);
  private static final List<RequestedColumn> COLUMNS =
      List.of(
          new RequestedColumn.ByName(Field.of("instantTime", TEXT)),
          new RequestedColumn.ByName(Field.of("completionTime", TEXT)));

  private final HudiTableFolder folder;
  private final String archive;
  private final Map<String, String> completions = new HashMap<>();
  private @Nullable List<FileStatus> unread;

  public ArchivedCompletionTimes(HudiTableFolder folder, HudiTableProperties properties) {
    this.folder = folder;
    this.archive = properties.timelineFolder() + "/" + properties.config().getTimelineHistoryPath();
  }

  /** The write's completion time, or the instant itself if the archive no longer has the write. */
  public String of(String instant) throws IOException {
    Iterator<FileStatus> files = unread().iterator();
    while (!completions.containsKey(instant) && files.hasNext()) {
      FileStatus file = files.next();
      Matcher range = FILE.matcher(file.getPath().getName());
      if (range.matches()
          && range.group(1).compareTo(instant) <= 0
          && instant.compareTo(range.group(2)) <= 0) {
        read(file);
        files.remove();
      }
    }
    return completions.getOrDefault(instant, instant);
  }

  private List<FileStatus> unread() throws IOException {
    if (unread == null) {

      unread = new ArrayList<>(folder.exists(archive) ? folder.list(archive) : List.of());
    }
    return unread;
  }

  private void read(FileStatus file) throws IOException {
    try (ParquetFile parquet = ParquetFile.open(folder.storage(), file.getPath(), file.getLen())) {
      parquet.read(
          Part.WHOLE,
          COLUMNS,
          SkippedRows.NONE,
          batch -> {
            for (int row = 0; row < batch.rows(); row++) {
              if (batch.columns().get(0).get(row, TEXT) instanceof String instant
                  && batch.columns().get(1).get(row, TEXT) instanceof String completion) {
                completions.put(instant, completion);
              }
            }
          });
    }
  }
}
