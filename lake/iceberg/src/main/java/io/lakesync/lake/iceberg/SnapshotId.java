package io.lakesync.lake.iceberg;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Names a state of the table. A change of schema makes no snapshot, so the snapshot's id alone
 * means the schema that it was written with, and {@code 123@4} means snapshot 123 under schema 4.
 *
 * @param snapshot null before the first
 * @param schema null for the snapshot's own
 */
record SnapshotId(@Nullable Long snapshot, @Nullable Integer schema) {
  private static final String EMPTY = "empty";
  private static final Pattern FORM = Pattern.compile("(-?\\d+|empty(?=@))(?:@(\\d+))?");

  static Optional<SnapshotId> parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          new SnapshotId(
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
