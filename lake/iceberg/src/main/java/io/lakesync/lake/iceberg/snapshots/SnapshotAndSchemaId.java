package io.lakesync.lake.iceberg.snapshots;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Identifies an Iceberg snapshot together with the schema to read it in, since changing the schema
 * creates no snapshot. {@code 123} is snapshot 123 in the schema that it was written with, and
 * {@code 123@4} is snapshot 123 in schema 4.
 *
 * @param snapshot null if the table has no snapshot yet
 * @param schema null for the schema that the snapshot was written with
 */
record SnapshotAndSchemaId(@Nullable Long snapshot, @Nullable Integer schema) {
  private static final String EMPTY = "empty";
  private static final Pattern FORM = Pattern.compile("(-?\\d+|empty(?=@))(?:@(\\d+))?");

  static Optional<SnapshotAndSchemaId> parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          new SnapshotAndSchemaId(
              parts.group(1).equals(EMPTY) ? null : Long.valueOf(parts.group(1)),
              parts.group(2) == null ? null : Integer.valueOf(parts.group(2))));
    } catch (NumberFormatException tooLong) {
      return Optional.empty();
    }
  }

  @Override
  public String toString() {
    return Objects.toString(snapshot, EMPTY) + (schema == null ? "" : "@" + schema);
  }
}
