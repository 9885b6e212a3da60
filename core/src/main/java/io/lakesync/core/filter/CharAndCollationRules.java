package io.lakesync.core.filter;

import io.lakesync.lake.api.Type;

/** Decides which comparisons a filter supports on a CHAR column, or on one with a collation. */
final class CharAndCollationRules {
  private CharAndCollationRules() {}

  /**
   * The comparison type for = and IN with constants. A CHAR column is compared without its padding.
   */
  static ComparisonType forEquality(ComparisonOperand operand, ComparisonType comparisonType) {
    if (comparisonType == ComparisonType.AS_IS
        && operand instanceof FilterColumn column
        && column.type().padded()) {
      return ComparisonType.UNPADDED;
    }
    return asStored(operand, comparisonType);
  }

  /**
   * Returns the type unchanged, or refuses a column whose text Spark compares padded or collated.
   */
  static ComparisonType asStored(ComparisonOperand operand, ComparisonType comparisonType) {
    if (comparisonType == ComparisonType.AS_IS
        && operand instanceof FilterColumn column
        && (column.type().padded() || !column.type().collation().isEmpty())) {
      Type type = column.type();
      throw FilterErrorFactory.of(
          "compares the column \"%s\" of type %s in a way that is not supported. %s",
          column,
          type.padded() ? "char(" + type.charLength() + ")" : "string collate " + type.collation(),
          type.padded()
              ? "Compare it with constants by =, <> or IN, or make it a STRING in the source."
              : "Filter by a plain STRING column, or mark the rows in the source.");
    }
    return comparisonType;
  }
}
