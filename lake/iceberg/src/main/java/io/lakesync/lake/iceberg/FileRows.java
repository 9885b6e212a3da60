package io.lakesync.lake.iceberg;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.iceberg.source.Source;
import io.lakesync.lake.parquet.ParquetFile;
import io.lakesync.lake.parquet.Wanted;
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

/** Reads one file: Parquet column by column where it can, and the rest with Iceberg's readers. */
record FileRows(Source source, @Nullable NameMapping mapping) {
  /** The positions of a part's rows in its file, without the end. */
  private record Span(long start, long end) {
    static Span of(ParquetFile file, Part part) {
      long start = 0;
      long rows = 0;
      for (int group = 0; group < file.rowGroups(); group++) {
        if (part.holds(group, file.rowGroups())) {
          rows += file.rowsIn(group);
        } else if (rows == 0) {
          start += file.rowsIn(group);
        }
      }
      return new Span(start, start + rows);
    }
  }

  static int rowGroups(Source source, Locator.Stored file) throws IOException {
    try (ParquetFile parquet = open(source, file)) {
      return parquet.rowGroups();
    }
  }

  long firstRow(Locator.Stored file, Part part) throws IOException {
    if (part.index() == 0 || file.format() != FileFormat.PARQUET) {
      return 0;
    }
    try (ParquetFile parquet = open(source, file)) {
      return Span.of(parquet, part).start;
    }
  }

  /** Hands over a part's rows in stored order. Only Parquet has more than one row group. */
  void read(
      Locator file,
      List<NestedField> columns,
      Part part,
      LongPredicate isDeleted,
      Consumer<Batch> sink)
      throws IOException {
    if (file.file().format() != FileFormat.PARQUET) {
      if (part.holds(0, 1)) {
        new LibraryRows(source.io(), mapping, file, columns).read(isDeleted, sink);
      }
      return;
    }
    try (ParquetFile parquet = open(source, file.file())) {
      Optional<List<Wanted>> wanted =
          new ParquetColumns(parquet.schema(), mapping, file).find(columns);
      if (wanted.isPresent()) {
        parquet.read(part, wanted.get(), isDeleted, sink);
      } else {
        Span span = Span.of(parquet, part);
        new LibraryRows(source.io(), mapping, file, columns)
            .read(row -> row < span.start || row >= span.end || isDeleted.test(row), sink);
      }
    }
  }

  private static ParquetFile open(Source source, Locator.Stored file) throws IOException {
    return ParquetFile.open(source.storageOf(file.path()), new Path(file.path()), file.size());
  }
}
