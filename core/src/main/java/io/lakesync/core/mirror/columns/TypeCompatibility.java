package io.lakesync.core.mirror.columns;

import static io.lakesync.core.mirror.columns.PinotType.BIG_DECIMAL;
import static io.lakesync.core.mirror.columns.PinotType.BOOLEAN;
import static io.lakesync.core.mirror.columns.PinotType.BYTES;
import static io.lakesync.core.mirror.columns.PinotType.DOUBLE;
import static io.lakesync.core.mirror.columns.PinotType.FLOAT;
import static io.lakesync.core.mirror.columns.PinotType.INT;
import static io.lakesync.core.mirror.columns.PinotType.JSON;
import static io.lakesync.core.mirror.columns.PinotType.LONG;
import static io.lakesync.core.mirror.columns.PinotType.STRING;
import static io.lakesync.core.mirror.columns.PinotType.TIMESTAMP;

import io.lakesync.lake.api.Type;
import java.util.List;
import java.util.Optional;

/** Says which Pinot types can hold which source types. */
public final class TypeCompatibility {
  private TypeCompatibility() {}

  /**
   * The Pinot type that {@code lakesync init} declares. Empty if the source type, or one nested in
   * it, is unsupported.
   */
  public static Optional<PinotType> declared(Type source) {
    return accepted(source).stream().findFirst();
  }

  public static boolean isTime(Type source) {
    return accepted(source).contains(TIMESTAMP);
  }

  /** Whether the column can hold every value of the source type. */
  static boolean fits(Type source, PinotColumn column) {
    if (column.multiValue()) {
      return source.kind() == Type.Kind.LIST
          && !source.child(0).nested()
          && column.type() != JSON
          && column.type() != BIG_DECIMAL
          && accepted(source.child(0)).contains(column.type());
    }
    boolean formatted =
        isTime(source)
            && !column.timeFormat().isEmpty()
            && List.of(INT, LONG, STRING).contains(column.type());
    return formatted || accepted(source).contains(column.type());
  }

  /** The wider number type that the column needs for this source type. Empty if none would help. */
  static Optional<PinotType> widened(Type source, PinotColumn column) {
    boolean byElement = column.multiValue() && source.kind() == Type.Kind.LIST;
    return declared(byElement ? source.child(0) : source)
        .filter(type -> type.isWiderThan(column.type()) && !fits(source, column))
        .filter(type -> type != BIG_DECIMAL || column.timeFormat().isEmpty())
        .filter(type -> fits(source, column.withType(type)));
  }

  /** The sentence of an error message that says which Pinot type to declare instead. */
  static String remedy(Type source) {
    Optional<PinotType> declared = declared(source);
    if (declared.isEmpty()) {
      return "LakeSync cannot read that type; leave the column out of the Pinot schema.";
    }
    String alternative =
        switch (source.kind()) {
          case DECIMAL -> ", or DOUBLE to accept rounding";
          case DATE, TIMESTAMP, TIMESTAMP_NTZ, TIMESTAMP_NANOS, TIMESTAMP_NTZ_NANOS ->
              ", or as a date-time column with a format";
          case LIST -> source.child(0).nested() ? "" : ", or multi-value with its elements' type";
          default -> "";
        };
    return "Declare it " + declared.get() + alternative + ".";
  }

  /** The Pinot types that can hold the source type, the default first. */
  private static List<PinotType> accepted(Type source) {
    return switch (source.kind()) {
      case BOOLEAN -> List.of(BOOLEAN);
      case BYTE, SHORT -> List.of(INT, LONG, FLOAT, DOUBLE, BIG_DECIMAL);
      case INT -> List.of(INT, LONG, DOUBLE, BIG_DECIMAL);
      case LONG -> List.of(LONG, BIG_DECIMAL);
      case FLOAT -> List.of(FLOAT, DOUBLE);
      case DOUBLE -> List.of(DOUBLE);
      case DECIMAL -> List.of(BIG_DECIMAL, DOUBLE, STRING);
      case DATE, TIMESTAMP, TIMESTAMP_NTZ, TIMESTAMP_NANOS, TIMESTAMP_NTZ_NANOS ->
          List.of(TIMESTAMP);
      case TIME -> List.of(STRING, LONG);
      case YEAR_MONTH_INTERVAL -> List.of(INT, LONG, STRING);
      case DAY_TIME_INTERVAL -> List.of(LONG, STRING);
      case STRING -> List.of(STRING, JSON);
      case BINARY, GEOSPATIAL -> List.of(BYTES);
      case VARIANT -> List.of(JSON, STRING);
      case VOID -> List.of(STRING, JSON, BOOLEAN, INT, LONG, FLOAT, DOUBLE, BIG_DECIMAL, BYTES);
      case STRUCT, LIST, MAP ->
          source.children().stream().anyMatch(child -> accepted(child.type()).isEmpty())
              ? List.of()
              : List.of(JSON, STRING);
      case UNSUPPORTED -> List.of();
    };
  }
}
