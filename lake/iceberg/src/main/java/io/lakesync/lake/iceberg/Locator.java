package io.lakesync.lake.iceberg;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.common.Json;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * A file and its deletes. Its JSON is a slice's locator.
 *
 * @param constants see {@link PartitionValues#constants}
 * @param ownDeletes the position deletes that are for this file alone
 * @param sharedDeletes the other delete files, as {@link SharedDeletes} names them
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
@JsonPropertyOrder({"file", "constants", "ownDeletes", "sharedDeletes"})
record Locator(
    Stored file,
    Map<Integer, @Nullable String> constants,
    List<OwnDelete> ownDeletes,
    String sharedDeletes) {

  /** A data file or a delete file. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  @JsonPropertyOrder({"path", "format", "size"})
  record Stored(String path, FileFormat format, long size) {
    static Stored of(ContentFile<?> file) {
      if (file.keyMetadata() != null) {
        throw History.encrypted();
      }
      return new Stored(file.location(), file.format(), file.fileSizeInBytes());
    }
  }

  /** A file of positions, or the range of a file that holds a deletion vector. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  @JsonPropertyOrder({"file", "rows", "offset", "length"})
  record OwnDelete(Stored file, long rows, @Nullable Long offset, @Nullable Long length) {
    static OwnDelete of(DeleteFile file) {
      return new OwnDelete(
          Stored.of(file), file.recordCount(), file.contentOffset(), file.contentSizeInBytes());
    }
  }

  static Locator of(Slice slice) {
    return Json.read(slice.locator(), Locator.class);
  }

  /** For reading a delete file's own rows. */
  static Locator of(DeleteFile file) {
    return new Locator(Stored.of(file), Map.of(), List.of(), "");
  }

  boolean hasConstant(NestedField field) {
    return constants.containsKey(field.fieldId());
  }

  /** In the form that Iceberg's metadata has. */
  @Nullable Object constant(NestedField field) {
    return PartitionValues.parse(field.type(), constants.get(field.fieldId()));
  }

  List<DeleteFile> ownDeleteFiles() {
    return ownDeletes.stream().map(this::deleteFile).toList();
  }

  private DeleteFile deleteFile(OwnDelete delete) {
    FileMetadata.Builder builder =
        FileMetadata.deleteFileBuilder(PartitionSpec.unpartitioned())
            .ofPositionDeletes()
            .withPath(delete.file.path)
            .withFormat(delete.file.format)
            .withFileSizeInBytes(delete.file.size)
            .withRecordCount(delete.rows)
            .withReferencedDataFile(file.path);
    if (delete.offset != null && delete.length != null) {
      builder.withContentOffset(delete.offset).withContentSizeInBytes(delete.length);
    }
    return builder.build();
  }
}
