package io.lakesync.lake.iceberg;

import io.lakesync.lake.common.Refusal;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.Schema;

/**
 * The delete files of one data file.
 *
 * @param schemas those of the table, which may have dropped a column that deletes still match by
 */
record Deletes(List<DeleteFile> files, List<Schema> schemas) {
  List<DeleteFile> byPosition() {
    return files.stream().filter(file -> file.content() == FileContent.POSITION_DELETES).toList();
  }

  List<DeleteFile> byKey() {
    return files.stream().filter(file -> file.content() == FileContent.EQUALITY_DELETES).toList();
  }

  /** The newest schema that has all these fields, and so has them at their widest. */
  Schema schemaWith(Set<Integer> fieldIds) {
    return schemas.stream()
        .filter(schema -> fieldIds.stream().allMatch(id -> schema.findField(id) != null))
        .max(Comparator.comparingInt(Schema::schemaId))
        .orElseThrow(
            () ->
                new Refusal(
                    "an equality delete file matches by the fields %s, which none of its schemas has. Compact the table with rewrite_data_files."
                        .formatted(new TreeSet<>(fieldIds))));
  }
}
