package io.lakesync.lake.hudi.files;

import static java.util.Objects.requireNonNull;

import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.hudi.schema.AvroColumn;
import io.lakesync.lake.hudi.table.FileSlice;
import io.lakesync.lake.hudi.table.HudiTableFolder;
import io.lakesync.lake.parquet.ParquetFile;
import io.lakesync.lake.parquet.RowRange;
import java.io.IOException;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.UnaryOperator;

/** The base file of a file slice that has one. Only a Parquet file has parts. */
public record BaseFileOpener(HudiTableFolder folder, FileSlice slice) {
  public String instant() {
    return extent().instant();
  }

  public int rowGroups() throws IOException {
    try (ParquetFile parquet = openParquet()) {
      return parquet.rowGroups();
    }
  }

  /** The size of the columns that the function chooses from the stored ones. */
  public SliceSize size(UnaryOperator<List<AvroColumn>> choice) throws IOException {
    if (!slice.hasParquetBase()) {
      return SliceSize.guessedFrom(extent().length());
    }
    try (ParquetRowReader rows = new ParquetRowReader(openParquet(), Part.WHOLE, row -> false)) {
      return rows.size(choice.apply(rows.columns()));
    }
  }

  public RowRange rowsOf(Part part) throws IOException {
    if (!slice.hasParquetBase()) {
      return RowRange.ALL;
    }
    try (ParquetFile parquet = openParquet()) {
      return parquet.rowsOf(part);
    }
  }

  /** Opens a part for reading. The predicate tests a row's position in the whole file. */
  public WriterSchemaRowReader open(Part part, LongPredicate isSkipped) throws IOException {
    return slice.hasParquetBase()
        ? new ParquetRowReader(openParquet(), part, isSkipped)
        : OrcBaseFileReader.open(folder, slice.path(extent()), extent().length(), isSkipped);
  }

  /** Whether a log block lists the positions of the rows that it changes in this file. */
  public boolean hasPositionsFrom(LogBlock block) {
    return slice.hasParquetBase() && block.hasPositionsIn(instant());
  }

  private ParquetFile openParquet() throws IOException {
    return ParquetFile.open(folder.storage(), folder.path(slice.path(extent())), extent().length());
  }

  private FileSlice.Extent extent() {
    return requireNonNull(slice.base());
  }
}
