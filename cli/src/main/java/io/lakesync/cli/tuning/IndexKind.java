package io.lakesync.cli.tuning;

import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.schema.InferredSchemaColumn;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What {@code --index} can ask for a column, and which columns Pinot allows it on. */
public enum IndexKind {
  INVERTED("invertedIndexColumns"),
  RANGE("rangeIndexColumns"),
  BLOOM("bloomFilterColumns"),
  JSON("jsonIndexColumns"),
  TEXT(""),
  FST(""),
  /** No dictionary. */
  RAW("noDictionaryColumns");

  private final String listKey;

  IndexKind(String listKey) {
    this.listKey = listKey;
  }

  public static Optional<IndexKind> of(String typed) {
    return Arrays.stream(values()).filter(kind -> kind.name().equalsIgnoreCase(typed)).findAny();
  }

  /** The list in {@code tableIndexConfig} that asks for it. Empty if only a field config can. */
  Optional<String> listKey() {
    return Optional.of(listKey).filter(key -> !key.isEmpty());
  }

  boolean needsDictionaryOn(InferredSchemaColumn column) {
    return this == INVERTED || this == FST || (this == RANGE && !isPrimitiveNumber(column));
  }

  /** The columns that it takes, if this is not one of them. */
  Optional<String> requirementUnmetBy(InferredSchemaColumn column) {
    PinotType type = column.type();
    boolean single = !column.multiValue();
    return switch (this) {
      case INVERTED ->
          unless(
              !column.needsRawStorage(),
              "a column with a dictionary, which FLOAT and DOUBLE must not have; try range");
      case BLOOM -> unless(type != PinotType.BOOLEAN, "any column but a BOOLEAN");
      case JSON -> unless(single && (type == PinotType.JSON || type == PinotType.STRING), "JSON");
      case TEXT -> unless(type == PinotType.STRING, "a STRING");
      case FST -> unless(single && type == PinotType.STRING, "a single-value STRING");
      case RANGE -> unless(single, "a single-value column");
      case RAW -> Optional.empty();
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static boolean isPrimitiveNumber(InferredSchemaColumn column) {
    return switch (column.type()) {
      case INT, LONG, FLOAT, DOUBLE -> true;
      default -> false;
    };
  }

  private static Optional<String> unless(boolean met, String requirement) {
    return met ? Optional.empty() : Optional.of(requirement);
  }
}
