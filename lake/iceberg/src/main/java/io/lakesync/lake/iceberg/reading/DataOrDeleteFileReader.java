package io.lakesync.lake.iceberg.reading;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.iceberg.slices.DataFileAndDeletesDescriptor;
import io.lakesync.lake.iceberg.source.TableMetadataAndStorage;
import io.lakesync.lake.parquet.ParquetFile;
import io.lakesync.lake.parquet.RequestedColumn;
import io.lakesync.lake.parquet.RowRange;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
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

  /** The positions of a part's rows. Reads at most a footer, and nothing for a whole file. */
  public RowRange rowsOf(DataFileAndDeletesDescriptor.FileReference file, Part part)
      throws IOException {
    if (part.equals(Part.WHOLE) || file.format() != FileFormat.PARQUET) {
      return part.holds(0, 1) ? RowRange.ALL : RowRange.NONE;
    }
    try (ParquetFile parquet = open(source, file)) {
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
      LongPredicate isDeleted,
      Consumer<Batch> sink)
      throws IOException {
    if (file.file().format() != FileFormat.PARQUET) {
      if (part.holds(0, 1)) {
        new IcebergLibraryReader(source.io(), mapping, file, columns).read(isDeleted, sink);
      }
      return;
    }
    try (ParquetFile parquet = open(source, file.file())) {
      Optional<List<RequestedColumn>> requested =
          new ParquetFieldResolver(parquet.schema(), mapping, file).find(columns);
      if (requested.isPresent()) {
        parquet.read(part, requested.get(), isDeleted, sink);
      } else {
        RowRange span = parquet.rowsOf(part);
        new IcebergLibraryReader(source.io(), mapping, file, columns)
            .read(row -> !span.contains(row) || isDeleted.test(row), sink);
      }
    }
  }

  private static ParquetFile open(
      TableMetadataAndStorage source, DataFileAndDeletesDescriptor.FileReference file)
      throws IOException {
    return ParquetFile.open(source.storageOf(file.path()), new Path(file.path()), file.size());
  }
}
