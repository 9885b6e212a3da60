package io.lakesync.lake.api;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The type of a source column.
 *
 * @param precision a decimal's number of digits, else 0
 * @param scale a decimal's number of digits after the point, else 0
 * @param children a struct's fields, a list's element, or a map's key and value
 * @param charLength for a string declared as {@code CHAR(n)}, the length to which its values are
 *     padded with spaces, else 0
 * @param collation the name of a string's collation, or empty if it is compared by code point
 * @param label the format's name for an interval, such as {@code interval day to second}, or for a
 *     geospatial or unsupported type, else empty
 */
public record Type(
    Kind kind,
    int precision,
    int scale,
    List<Field> children,
    int charLength,
    String collation,
    String label) {
  private static final Pattern LEGACY_STRING_LABEL =
      Pattern.compile("char\\((?<length>\\d+)\\)|string collate (?<collation>.*)");

  /**
   * The kinds of type. Each one's comment gives the class that {@link Vector#get} returns for it.
   */
  public enum Kind {
    /** {@link Boolean}. */
    BOOLEAN,
    /** {@link Integer}. */
    BYTE,
    /** {@link Integer}. */
    SHORT,
    /** {@link Integer}. */
    INT,
    /** {@link Long}. */
    LONG,
    /** {@link Float}. */
    FLOAT,
    /** {@link Double}. */
    DOUBLE,
    /** {@link java.math.BigDecimal}, at the type's scale. */
    DECIMAL,
    /** {@link java.time.LocalDate}. */
    DATE,
    /** {@link java.time.Instant}. */
    TIMESTAMP,
    /** {@link java.time.Instant}: the wall-clock time, taken as UTC. */
    TIMESTAMP_NTZ,
    /** {@link java.time.Instant}, to the nanosecond. */
    TIMESTAMP_NANOS,
    /** {@link java.time.Instant}: the wall-clock time to the nanosecond, taken as UTC. */
    TIMESTAMP_NTZ_NANOS,
    /** {@link java.time.LocalTime}, to the microsecond. */
    TIME,
    /** {@link Integer}: the number of months. */
    YEAR_MONTH_INTERVAL,
    /** {@link Long}: the number of microseconds. */
    DAY_TIME_INTERVAL,
    /** {@link String}. */
    STRING,
    /** {@code byte[]}. */
    BINARY,
    /** {@code byte[]}: a geometry or a geography, as Well-Known Binary. */
    GEOSPATIAL,
    /** {@link VariantValue}. */
    VARIANT,
    /** Always null. Iceberg calls it unknown. */
    VOID,
    /** {@link List} of the fields' values, in order. */
    STRUCT,
    /** {@link List} of the elements. */
    LIST,
    /** {@link List} of {@link java.util.Map.Entry}, in stored order. */
    MAP,
    /**
     * A type that LakeSync cannot read. The table's other columns can still be read, and so can a
     * nested value that has such a part: the part is null there, and must not be used.
     */
    UNSUPPORTED
  }

  /**
   * Also accepts a type from a plan stored by an earlier release, which has a null collation, and
   * keeps a string's CHAR length or collation in the label.
   */
  public Type {
    children = List.copyOf(children);
    collation = Objects.requireNonNullElse(collation, "");
    if (kind == Kind.STRING && !label.isEmpty()) {
      Matcher legacy = LEGACY_STRING_LABEL.matcher(label);
      if (!legacy.matches()) {
        throw new IllegalArgumentException("Unknown type of string: " + label);
      }
      charLength = Integer.parseInt(Objects.requireNonNullElse(legacy.group("length"), "0"));
      collation = Objects.requireNonNullElse(legacy.group("collation"), "");
      label = "";
    }
  }

  /** A type that takes no parameters. */
  public static Type of(Kind kind) {
    return new Type(kind, 0, 0, List.of(), 0, "", "");
  }

  public static Type decimal(int precision, int scale) {
    return new Type(Kind.DECIMAL, precision, scale, List.of(), 0, "", "");
  }

  public static Type struct(List<Field> fields) {
    return of(Kind.STRUCT).withChildren(fields);
  }

  public static Type list(Type element) {
    return of(Kind.LIST).withChildren(List.of(Field.of("element", element)));
  }

  public static Type map(Type key, Type value) {
    return of(Kind.MAP).withChildren(List.of(Field.of("key", key), Field.of("value", value)));
  }

  /** A {@code CHAR(length)} string. */
  public static Type character(int length) {
    return new Type(Kind.STRING, 0, 0, List.of(), length, "", "");
  }

  /** A string that is compared by this collation, rather than by code point. */
  public static Type collated(String collation) {
    return new Type(Kind.STRING, 0, 0, List.of(), 0, collation, "");
  }

  public static Type unsupported(String label) {
    return labelled(Kind.UNSUPPORTED, label);
  }

  /** An interval, or a geospatial or unsupported type, with the format's name for it. */
  public static Type labelled(Kind kind, String label) {
    return new Type(kind, 0, 0, List.of(), 0, "", label);
  }

  public Type withChildren(List<Field> newChildren) {
    return new Type(kind, precision, scale, newChildren, charLength, collation, label);
  }

  /** The type of the child at this position. */
  public Type child(int index) {
    return children.get(index).type();
  }

  public boolean nested() {
    return kind == Kind.STRUCT || kind == Kind.LIST || kind == Kind.MAP;
  }

  /** Whether this is a CHAR, whose values are padded with spaces. */
  public boolean padded() {
    return charLength > 0;
  }

  /** The type as messages show it, such as {@code list<decimal(18,2)>}. */
  @Override
  public String toString() {
    return switch (kind) {
      case DECIMAL -> "decimal(" + precision + "," + scale + ")";
      case LIST -> "list<" + child(0) + ">";
      case MAP -> "map<" + child(0) + "," + child(1) + ">";
      case STRUCT ->
          children.stream()
              .map(field -> field.name() + ":" + field.type())
              .collect(Collectors.joining(",", "struct<", ">"));
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL, GEOSPATIAL, UNSUPPORTED -> label;
      default -> kind.name().toLowerCase(Locale.ROOT);
    };
  }
}
