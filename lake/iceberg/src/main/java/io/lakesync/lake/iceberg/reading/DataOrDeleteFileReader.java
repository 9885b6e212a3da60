package io.lakesync.lake.iceberg.reading;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.iceberg.slices.DataFileAndDeletesDescriptor;
import io.lakesync.lake.iceberg.source.TableMetadataAndStorage;
import io.lakesync.lake.parquet.ParquetFile;
import io.lakesync.lake.parquet.RequestedColumn;
import io.lakesync.lake.parquet.RowRange;
import io.lakesync.lake.parquet.SkippedRows;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * Reads one data file or delete file. Parquet goes through LakeSync's columnar reader where
 * possible, and everything else through Iceberg's own readers.
 */
public record DataOrDeleteFileReader(
    TableMetadataAndStorage source, @Nullable NameMapping mapping) {
  public static int rowGroups(
      TableMetadataAndStorage source, DataFileAndDeletesDescriptor.FileReference file)
      throws IOException {
    if (file.format() != FileFormat.PARQUET) {
      return 1;
    }
    try (ParquetFile parquet = open(source, file)) {
      return parquet.rowGroups();
    }
  }

  SliceSize size(DataFileAndDeletesDescriptor file, List<NestedField> columns) throws IOException {
    if (file.file().format() != FileFormat.PARQUET) {
      return SliceSize.guessedFrom(file.file().size());
    }
    try (ParquetFile parquet = open(source, file.file())) {
      Optional<List<RequestedColumn>> requested =
          new ParquetFieldResolver(parquet.schema(), mapping, file).find(columns);
      return requested.isPresent() ? parquet.size(requested.get()) : parquet.sizeOfAllColumns();
    }
  }

  /**
   * The positions of a part's rows. Reads nothing for a whole file, and the footer of a Parquet
   * file. Another file's rows have to be counted.
   */
  RowRange rowsOf(DataFileAndDeletesDescriptor file, Part part) throws IOException {
    if (part.equals(Part.WHOLE)) {
      return RowRange.ALL;
    }
    if (file.file().format() != FileFormat.PARQUET) {
      return RowRange.of(
          part, new IcebergVerificationReader(source, mapping, file, List.of()).countRows());
    }
    try (ParquetFile parquet = open(source, file.file())) {
      return parquet.rowsOf(part);
    }
  }

  /**
   * Passes a part's rows to the sink in stored order. A file that is not Parquet counts as one row
   * group.
   */
  public void read(
      DataFileAndDeletesDescriptor file,
      List<NestedField> columns,
      Part part,
      SkippedRows deleted,
      Consumer<Batch> sink)
      throws IOException {
    if (file.file().format() != FileFormat.PARQUET) {
      new IcebergVerificationReader(source, mapping, file, columns)
          .read(rowsOf(file, part), deleted, sink);
      return;
    }
    try (ParquetFile parquet = open(source, file.file())) {
      Optional<List<RequestedColumn>> requested =
          new ParquetFieldResolver(parquet.schema(), mapping, file).find(columns);
      if (requested.isPresent()) {
        parquet.read(part, requested.get(), deleted, sink);
      } else {
        new IcebergVerificationReader(source, mapping, file, columns)
            .read(parquet.rowsOf(part), deleted, sink);
      }
    }
  }

  private static ParquetFile open(
      TableMetadataAndStorage source, DataFileAndDeletesDescriptor.FileReference file)
      throws IOException {
    return ParquetFile.open(source.storageOf(file.path()), new Path(file.path()), file.size());
  }
}
