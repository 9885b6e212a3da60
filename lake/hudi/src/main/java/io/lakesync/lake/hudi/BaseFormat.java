package io.lakesync.lake.hudi;

import io.lakesync.lake.common.Refusal;
import java.util.Locale;

/** The formats of base file that can be read. */
enum BaseFormat {
  PARQUET,
  ORC;

  /** Takes a name as the table's properties or a file's extension spell it. */
  static BaseFormat named(String name) {
    for (BaseFormat format : values()) {
      if (format.name().equalsIgnoreCase(name)) {
        return format;
      }
    }
    throw new Refusal(
        "it has base files in the %s format. Rewrite the table with Parquet or ORC base files."
            .formatted(name.toUpperCase(Locale.ROOT)));
  }

  static BaseFormat ofFile(String file) {
    return named(file.substring(file.lastIndexOf('.') + 1));
  }
}
