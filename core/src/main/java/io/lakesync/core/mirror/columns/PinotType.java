package io.lakesync.core.mirror.columns;

/** The data types of a Pinot column that can be mirrored into, named as a Pinot schema does. */
public enum PinotType {
  BOOLEAN,
  INT,
  LONG,
  FLOAT,
  DOUBLE,
  BIG_DECIMAL,
  TIMESTAMP,
  STRING,
  JSON,
  BYTES;

  /** Whether it is a number type that LakeSync may widen a column of the other type to. */
  public boolean isWiderThan(PinotType other) {
    return switch (other) {
      case INT -> this == LONG || this == DOUBLE || this == BIG_DECIMAL;
      case LONG -> this == BIG_DECIMAL;
      case FLOAT -> this == DOUBLE;
      default -> false;
    };
  }
}
