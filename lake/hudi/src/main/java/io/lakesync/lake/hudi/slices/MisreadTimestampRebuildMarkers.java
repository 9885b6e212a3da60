package io.lakesync.lake.hudi.slices;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.common.CanonicalJsonCodec;
import io.lakesync.lake.common.ContentDigest;
import io.lakesync.lake.hudi.merging.MergeRowLayout;
import io.lakesync.lake.hudi.merging.MergeSettings;
import io.lakesync.lake.hudi.schema.AvroColumn;
import io.lakesync.lake.hudi.schema.HudiSchemaWithNameHistory;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Forces a rebuild of segments that may have read millisecond timestamps in the wrong unit. The
 * first release followed a Hudi 0.x file's label, which says microseconds, rather than the table's
 * schema.
 *
 * <p>For a Hudi 0.x table, each such field gets a read rule, and a slice's id gets a marker if its
 * merge depends on such a field. For a Hudi 1 table, every slice's id includes a digest of these
 * fields, as it did in the first release. That release could not read a column with a variant, void
 * or unsupported part, so the fields of such a column get read rules instead.
 */
public record MisreadTimestampRebuildMarkers(
    HudiSchemaWithNameHistory schema, boolean createdByHudi0) {
  /** The schema's fields, with their read rules. */
  public List<Field> withReadRules() {
    return schema.columns().stream()
        .map(
            column -> createdByHudi0 || !isInDigest(column) ? withReadRule(column) : column.field())
        .toList();
  }

  /** The digest to include in every slice's id. */
  public String readDigest() {
    return createdByHudi0 ? "" : digest();
  }

  /** The marker to include in the id of a slice that has log files. */
  public String mergeMarker(@Nullable MergeSettings merge) {
    return createdByHudi0 && merge != null && affectsMerge(merge) ? "@millis" : "";
  }

  private boolean affectsMerge(MergeSettings merge) {
    if (!merge.payloadDigest().isEmpty()) {
      // A user's payload class may look at any field.
      return !digest().isEmpty();
    }
    MergeRowLayout layout = new MergeRowLayout(schema, List.of());
    return Stream.concat(merge.keyFields().stream(), merge.orderingFields().stream())
        .flatMap(path -> layout.find(path).stream())
        .anyMatch(position -> isTimestampInMillis(position.column()));
  }

  private String digest() {
    List<AvroColumn> columns =
        schema.columns().stream().filter(MisreadTimestampRebuildMarkers::isInDigest).toList();
    List<String> paths = paths(columns, "").toList();
    return paths.isEmpty() ? "" : ContentDigest.of(CanonicalJsonCodec.write(paths));
  }

  private static boolean isInDigest(AvroColumn column) {
    return switch (column.type().kind()) {
      case VARIANT, VOID, UNSUPPORTED -> false;
      default -> column.children().stream().allMatch(MisreadTimestampRebuildMarkers::isInDigest);
    };
  }

  private static Stream<String> paths(List<AvroColumn> columns, String parent) {
    return columns.stream()
        .flatMap(
            column -> {
              String path = parent + "." + column.field().physicalId();
              return column.inMillis() ? Stream.of(path) : paths(column.children(), path);
            });
  }

  private static Field withReadRule(AvroColumn column) {
    Field field = column.field();

    List<Field> children =
        column.children().stream().map(MisreadTimestampRebuildMarkers::withReadRule).toList();
    return new Field(
        field.name(),
        field.physicalId(),
        column.type().withChildren(children),
        field.bookkeeping(),
        isTimestampInMillis(column) ? "milliseconds" : "");
  }

  private static boolean isTimestampInMillis(AvroColumn column) {
    Kind kind = column.type().kind();
    return column.inMillis() && (kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_NTZ);
  }
}
