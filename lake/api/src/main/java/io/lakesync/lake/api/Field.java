package io.lakesync.lake.api;

import java.util.Objects;
import java.util.regex.Pattern;

/**
 * A column of a source table, or a child of a nested type.
 *
 * @param name the name that queries on the source use
 * @param physicalId identifies the field's data in the files. Where the format supports it, the id
 *     survives a rename, and changes when a column is dropped and added again
 * @param bookkeeping whether the format added the field for its own use, as Hudi adds {@code
 *     _hoodie_*}
 * @param readRule describes anything besides the stored data that decides the field's values, such
 *     as a default for files that lack the column. It is usually empty. The text is part of the
 *     recipe's hash, so changing it rebuilds each mirror that reads the field or a nested value
 *     that contains it. If a struct's rule affects its fields, each of them repeats the rule
 */
public record Field(
    String name, String physicalId, Type type, boolean bookkeeping, String readRule) {
  private static final Pattern MAPPED_NAMES = Pattern.compile("^(\\d+):\\[.*]$", Pattern.DOTALL);

  /** Accepts a null read rule, which plans stored by an earlier release have. */
  public Field {
    readRule = Objects.requireNonNullElse(readRule, "");
  }

  /** A field with no read rule: its values are read as they are stored. */
  public Field(String name, String physicalId, Type type, boolean bookkeeping) {
    this(name, physicalId, type, bookkeeping, "");
  }

  /**
   * The physical id without the names that Iceberg's name mapping adds, since a rename adds one.
   */
  public String idAcrossRenames() {
    return MAPPED_NAMES.matcher(physicalId).replaceFirst("$1");
  }

  /** An ordinary field whose physical id is its name. */
  public static Field of(String name, Type type) {
    return new Field(name, name, type, false);
  }
}
