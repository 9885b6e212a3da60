package io.lakesync.lake.api;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * The type of a source column.
 *
 * @param precision a decimal's digits, else 0
 * @param scale a decimal's digits after the point, else 0
 * @param children a struct's fields, a list's element, or a map's key and value
 * @param label the format's name for an {@link Kind#UNSUPPORTED} type, or for a string that its
 *     engine does not compare as it is stored; else empty
 */
public record Type(Kind kind, int precision, int scale, List<Field> children, String label) {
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
    /** {@link String}. */
    STRING,
    /** {@code byte[]}. */
    BINARY,
    /** {@link List} of the fields' values, in order. */
    STRUCT,
    /** {@link List} of the elements. */
    LIST,
    /** {@link List} of {@link java.util.Map.Entry}, in stored order. */
    MAP,
    /** A type that LakeSync cannot read. The table's other columns can still be read. */
    UNSUPPORTED
  }

  public Type {
    children = List.copyOf(children);
  }

  /** A type that takes no parameters. */
  public static Type of(Kind kind) {
    return new Type(kind, 0, 0, List.of(), "");
  }

  public static Type decimal(int precision, int scale) {
    return new Type(Kind.DECIMAL, precision, scale, List.of(), "");
  }

  public static Type struct(List<Field> fields) {
    return new Type(Kind.STRUCT, 0, 0, fields, "");
  }

  public static Type list(Type element) {
    return new Type(Kind.LIST, 0, 0, List.of(Field.of("element", element)), "");
  }

  public static Type map(Type key, Type value) {
    return new Type(Kind.MAP, 0, 0, List.of(Field.of("key", key), Field.of("value", value)), "");
  }

  /** A string that counts as filled with spaces up to this length. */
  public static Type character(int length) {
    return new Type(Kind.STRING, 0, 0, List.of(), "char(" + length + ")");
  }

  /** A string that compares by another order than that of code points. */
  public static Type collated(String collation) {
    return new Type(Kind.STRING, 0, 0, List.of(), "string collate " + collation);
  }

  public static Type unsupported(String label) {
    return new Type(Kind.UNSUPPORTED, 0, 0, List.of(), label);
  }

  /** The type of the child at this position. */
  public Type child(int index) {
    return children.get(index).type();
  }

  public boolean nested() {
    return kind == Kind.STRUCT || kind == Kind.LIST || kind == Kind.MAP;
  }

  /** Whether it is a {@link #character} string. */
  public boolean padded() {
    return kind == Kind.STRING && label.startsWith("char(");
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
      case UNSUPPORTED -> label;
      default -> kind.name().toLowerCase(Locale.ROOT);
    };
  }
}
