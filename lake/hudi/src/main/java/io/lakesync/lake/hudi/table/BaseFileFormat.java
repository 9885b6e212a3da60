package io.lakesync.lake.hudi.table;

import io.lakesync.lake.common.ReadRefusedException;
import java.util.Locale;

/** The base file formats that LakeSync can read. */
public enum BaseFileFormat {
  PARQUET,
  ORC;

  /** Finds a format by its name in {@code hoodie.properties}, or by a file extension. */
  static BaseFileFormat named(String name) {
    for (BaseFileFormat format : values()) {
      if (format.name().equalsIgnoreCase(name)) {
        return format;
      }
    }
    throw new ReadRefusedException(
        "it has base files in the %s format. Rewrite the table with Parquet or ORC base files."
            .formatted(name.toUpperCase(Locale.ROOT)));
  }

  public static BaseFileFormat ofFile(String file) {
    return named(file.substring(file.lastIndexOf('.') + 1));
  }
}
