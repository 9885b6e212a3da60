package io.lakesync.core.segment;

import io.lakesync.core.mirror.columns.PinotType;

/** The types in which a segment stores values. Pinot's other data types map to these. */
public enum StoredType {
  INT,
  LONG,
  FLOAT,
  DOUBLE,
  BIG_DECIMAL,
  STRING,
  BYTES;

  static StoredType of(PinotType type) {
    return switch (type) {
      case BOOLEAN, INT -> INT;
      case LONG, TIMESTAMP -> LONG;
      case FLOAT -> FLOAT;
      case DOUBLE -> DOUBLE;
      case BIG_DECIMAL -> BIG_DECIMAL;
      case STRING, JSON -> STRING;
      case BYTES -> BYTES;
    };
  }

  boolean isFixedWidth() {
    return this == INT || this == LONG || this == FLOAT || this == DOUBLE;
  }
}
