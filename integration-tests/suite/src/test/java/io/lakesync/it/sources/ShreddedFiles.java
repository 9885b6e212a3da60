package io.lakesync.it.sources;

import io.lakesync.testing.Checkout;
import io.lakesync.testing.Unchecked;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;

/** Tells from their footers which Parquet files hold a variant column in shredded form. */
public final class ShreddedFiles {
  private ShreddedFiles() {}

  /** The files of a local table, live or not, in which this top-level column is shredded. */
  public static List<Path> of(String tableUri, String column) {
    return Checkout.files(Path.of(tableUri.replaceFirst("^file:", ""))).stream()
        .filter(file -> file.toString().endsWith(".parquet"))
        .filter(file -> Unchecked.get(() -> isShredded(file, column)))
        .toList();
  }

  private static boolean isShredded(Path file, String column) throws IOException {
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
      return reader.getFileMetaData().getSchema().getPaths().stream()
          .anyMatch(path -> path[0].equals(column) && path[1].equals("typed_value"));
    }
  }
}
