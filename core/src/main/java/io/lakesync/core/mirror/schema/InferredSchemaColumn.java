package io.lakesync.core.mirror.schema;

import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.lake.api.Type;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A column of a Pinot schema that is derived from the source.
 *
 * @param source the source column, or the path into one, that feeds it
 */
public record InferredSchemaColumn(
    String name, PinotType type, boolean multiValue, String source, Type sourceType) {
  /** Whether it needs a {@code lakesync.column.*} setting to find its source. */
  public boolean renamed() {
    return !name.equals(source);
  }

  /** The list of the Pinot schema that it goes in. Pinot 0.11 has no BIG_DECIMAL dimension. */
  public String schemaSection() {
    return type == PinotType.BIG_DECIMAL ? "metricFieldSpecs" : "dimensionFieldSpecs";
  }

  /** Its entry in that list, as plain JSON values. */
  public Map<String, Object> fieldSpec() {
    Map<String, Object> spec = new LinkedHashMap<>();
    spec.put("name", name);
    spec.put("dataType", type.name());
    if (multiValue) {
      spec.put("singleValueField", false);
    }
    switch (type) {
      // Without null handling, Pinot's sums count a null as its default.
      case INT, LONG, FLOAT, DOUBLE, BIG_DECIMAL -> spec.put("defaultNullValue", 0);
      case STRING, JSON -> spec.put("maxLength", Integer.MAX_VALUE);
      case BOOLEAN, TIMESTAMP, BYTES -> {}
    }
    return spec;
  }

  /**
   * Whether it must be in the table's {@code noDictionaryColumns}. Filters on a dictionary mistake
   * NaN for other numbers.
   */
  public boolean needsRawStorage() {
    return type == PinotType.FLOAT || type == PinotType.DOUBLE;
  }
}
