package io.lakesync.lake.hudi.merging;

import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Recognises a logged row that marks a delete: by {@code _hoodie_operation}, by {@code
 * _hoodie_is_deleted}, or by the table's own delete marker.
 */
final class DeleteMarkerDetector {
  private static final Set<String> RETRACTIONS = Set.of("D", "-U");

  private final MergeRowLayout.FieldPosition operation;
  private final MergeRowLayout.@Nullable FieldPosition flag;
  private final MergeRowLayout.@Nullable FieldPosition custom;
  private final @Nullable String customMark;

  DeleteMarkerDetector(Map<String, String> properties, MergeRowLayout layout) {
    operation = layout.findOrAddString("_hoodie_operation");
    flag = layout.find("_hoodie_is_deleted").orElse(null);
    String customField = properties.get("hoodie.payload.delete.field");
    custom = customField == null ? null : layout.require(customField);
    customMark = properties.get("hoodie.payload.delete.marker");
  }

  boolean marksAsDeleted(@Nullable Object[] row) {
    return RETRACTIONS.contains(String.valueOf(operation.valueIn(row)))
        || (flag != null && Objects.equals(flag.valueIn(row), true))
        || (custom != null && Objects.toString(custom.valueIn(row), "").equals(customMark));
  }
}
