package io.lakesync.lake.hudi.files;

import static java.util.Objects.requireNonNull;

import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.hudi.schema.AvroColumn;
import io.lakesync.lake.hudi.table.FileSlice;
import io.lakesync.lake.hudi.table.HudiTableFolder;
import io.lakesync.lake.parquet.ParquetFile;
import io.lakesync.lake.parquet.RowRange;
import io.lakesync.lake.parquet.SkippedRows;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;

/** The base file of a file slice that has one. An ORC file counts as one row group. */
public record BaseFileOpener(HudiTableFolder folder, FileSlice slice) {
  public String instant() {
    return extent().instant();
  }

  public int rowGroups() throws IOException {
    if (!slice.hasParquetBase()) {
      return 1;
    }
    try (ParquetFile parquet = openParquet()) {
      return parquet.rowGroups();
    }
  }

  /** The size of the columns that the function chooses from the stored ones. */
  public SliceSize size(UnaryOperator<List<AvroColumn>> choice) throws IOException {
    if (!slice.hasParquetBase()) {
      return SliceSize.guessedFrom(extent().length());
    }
    try (ParquetBaseOrLogBlockReader rows =
        new ParquetBaseOrLogBlockReader(openParquet(), Part.WHOLE, SkippedRows.NONE)) {
      return rows.size(choice.apply(rows.columns()));
    }
  }

  public RowRange rowsOf(Part part) throws IOException {
    if (!slice.hasParquetBase()) {
      try (OrcBaseFileReader orc = openOrc(part, SkippedRows.NONE)) {
        return orc.rows();
      }
    }
    try (ParquetFile parquet = openParquet()) {
      return parquet.rowsOf(part);
    }
  }

  public WriterSchemaRowReader open(Part part, SkippedRows skipped) throws IOException {
    return slice.hasParquetBase()
        ? new ParquetBaseOrLogBlockReader(openParquet(), part, skipped)
        : openOrc(part, skipped);
  }

  /** Whether a log block lists the positions of the rows that it changes in this file. */
  public boolean hasPositionsFrom(HudiLogBlock block) {
    return slice.hasParquetBase() && block.hasPositionsIn(instant());
  }

  private OrcBaseFileReader openOrc(Part part, SkippedRows skipped) throws IOException {
    return OrcBaseFileReader.open(folder, slice.path(extent()), extent().length(), part, skipped);
  }

  private ParquetFile openParquet() throws IOException {
    return ParquetFile.open(folder.storage(), folder.path(slice.path(extent())), extent().length());
  }

  private FileSlice.Extent extent() {
    return requireNonNull(slice.base());
  }
}
