package io.lakesync.lake.iceberg.reading;

import io.lakesync.lake.common.ReadRefusedException;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.Schema;

/**
 * The delete files that apply to one data file.
 *
 * @param schemas all the schemas that the table has had, since an equality delete may use a column
 *     that has been dropped
 */
public record DeleteFilesOfDataFile(List<DeleteFile> files, List<Schema> schemas) {
  List<DeleteFile> positionDeletes() {
    return files.stream().filter(file -> file.content() == FileContent.POSITION_DELETES).toList();
  }

  List<DeleteFile> equalityDeletes() {
    return files.stream().filter(file -> file.content() == FileContent.EQUALITY_DELETES).toList();
  }

  /** The newest schema that has all these fields, and therefore their widest types. */
  Schema schemaWith(Set<Integer> fieldIds) {
    return schemas.stream()
        .filter(schema -> fieldIds.stream().allMatch(id -> schema.findField(id) != null))
        .max(Comparator.comparingInt(Schema::schemaId))
        .orElseThrow(
            () ->
                new ReadRefusedException(
                    "an equality delete file matches by the fields %s, which none of its schemas has. Compact the table with rewrite_data_files."
                        .formatted(new TreeSet<>(fieldIds))));
  }
}
