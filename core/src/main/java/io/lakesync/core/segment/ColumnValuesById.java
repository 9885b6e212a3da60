package io.lakesync.core.segment;

/** The values that a column's rows refer to, each by its id. */
public sealed interface ColumnValuesById permits SortedDictionary, VarLengthValues {
  int size();

  /** How many of them differ. */
  int cardinality();

  /** The value as an object of the class that Pinot's rows use for it. */
  Object value(int id);

  /** The bytes of a value of varying width, else 0. */
  int length(int id);

  /** The greatest {@link #length}. */
  int longest();

  /** Compares two ids' values in Pinot's order. */
  int compare(int id, int otherId);
}
