package io.lakesync.lake.iceberg.slices;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.common.CanonicalJsonCodec;
import io.lakesync.lake.iceberg.snapshots.IcebergSnapshotResolver;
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
 * Everything needed to read one data file: its path, partition values and delete files. Its JSON is
 * the slice's locator.
 *
 * @param constants the identity partition values, from {@link PartitionValueCodec#constants}
 * @param ownDeletes the position deletes that apply to this file alone
 * @param sharedDeletes the other delete files, as encoded by {@link
 *     SharedDeleteFileNumbering#encode}
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
@JsonPropertyOrder({"file", "constants", "ownDeletes", "sharedDeletes"})
public record DataFileAndDeletesDescriptor(
    FileReference file,
    Map<Integer, @Nullable String> constants,
    List<OwnDelete> ownDeletes,
    String sharedDeletes) {

  /** A data file or a delete file. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  @JsonPropertyOrder({"path", "format", "size"})
  public record FileReference(String path, FileFormat format, long size) {
    static FileReference of(ContentFile<?> file) {
      if (file.keyMetadata() != null) {
        throw IcebergSnapshotResolver.encrypted();
      }
      return new FileReference(file.location(), file.format(), file.fileSizeInBytes());
    }
  }

  /** A position delete file, or the byte range of a deletion vector in a Puffin file. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  @JsonPropertyOrder({"file", "rows", "offset", "length"})
  record OwnDelete(FileReference file, long rows, @Nullable Long offset, @Nullable Long length) {
    static OwnDelete of(DeleteFile file) {
      return new OwnDelete(
          FileReference.of(file),
          file.recordCount(),
          file.contentOffset(),
          file.contentSizeInBytes());
    }
  }

  public static DataFileAndDeletesDescriptor of(Slice slice) {
    return CanonicalJsonCodec.read(slice.locator(), DataFileAndDeletesDescriptor.class);
  }

  /** A locator for reading the rows of a delete file itself. */
  public static DataFileAndDeletesDescriptor of(DeleteFile file) {
    return new DataFileAndDeletesDescriptor(FileReference.of(file), Map.of(), List.of(), "");
  }

  public boolean hasConstant(NestedField field) {
    return constants.containsKey(field.fieldId());
  }

  /** The field's identity partition value, in Iceberg's internal representation. */
  public @Nullable Object constant(NestedField field) {
    return PartitionValueCodec.parse(field.type(), constants.get(field.fieldId()));
  }

  public List<DeleteFile> ownDeleteFiles() {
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
