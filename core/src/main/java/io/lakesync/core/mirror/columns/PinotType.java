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
  BYTES
}
