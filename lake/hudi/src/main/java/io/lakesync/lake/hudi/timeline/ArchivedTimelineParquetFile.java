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
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;

/**
 * One file of Hudi 1's archived timeline, with a row for each completed action.
 *
 * @param first the least instant in it
 * @param last the greatest instant in it
 */
public record ArchivedTimelineParquetFile(
    HudiTableFolder folder, FileStatus file, String first, String last) {
  private static final Pattern NAME = Pattern.compile("(\\d+)_(\\d+)_\\d+\\.parquet");
  private static final Type TEXT = Type.of(Type.Kind.STRING);

  public static List<ArchivedTimelineParquetFile> list(
      HudiTableFolder folder, HudiTableProperties properties) throws IOException {
    List<ArchivedTimelineParquetFile> files = new ArrayList<>();
    for (FileStatus file : folder.listIfPresent(properties.archiveFolder())) {
      Matcher range = NAME.matcher(file.getPath().getName());
      if (range.matches()) {
        files.add(new ArchivedTimelineParquetFile(folder, file, range.group(1), range.group(2)));
      }
    }
    return files;
  }

  /** The values of one column of text, by instant. */
  public Map<String, String> read(String column) throws IOException {
    Map<String, String> values = new HashMap<>();
    try (ParquetFile parquet = ParquetFile.open(folder.storage(), file.getPath(), file.getLen())) {
      parquet.read(
          Part.WHOLE,
          List.of(
              new RequestedColumn.ByName(Field.of("instantTime", TEXT)),
              new RequestedColumn.ByName(Field.of(column, TEXT))),
          SkippedRows.NONE,
          batch -> {
            for (int row = 0; row < batch.rows(); row++) {
              if (batch.columns().get(0).get(row, TEXT) instanceof String instant
                  && batch.columns().get(1).get(row, TEXT) instanceof String value) {
                values.put(instant, value);
              }
            }
          });
    }
    return values;
  }
}
