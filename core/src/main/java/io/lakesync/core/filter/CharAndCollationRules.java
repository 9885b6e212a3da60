package io.lakesync.core.filter;

import io.lakesync.lake.api.Type;

/** What a filter may do with a CHAR column, or one with a collation. */
final class CharAndCollationRules {
  private CharAndCollationRules() {}

  /** The domain in which a term equals a constant. */
  static ComparisonType forEquality(ComparisonOperand term, ComparisonType domain) {
    if (domain == ComparisonType.AS_IS
        && term instanceof FilterColumn column
        && column.type().padded()) {
      return ComparisonType.UNPADDED;
    }
    return asStored(term, domain);
  }

  /** The same domain, unless Spark compares the term's text by rules of its own. */
  static ComparisonType asStored(ComparisonOperand term, ComparisonType domain) {
    if (domain == ComparisonType.AS_IS
        && term instanceof FilterColumn column
        && (column.type().padded() || !column.type().collation().isEmpty())) {
      Type type = column.type();
      throw FilterRefusal.of(
          "compares the column \"%s\" of type %s in a way that is not supported. %s",
          column,
          type.padded() ? "char(" + type.charLength() + ")" : "string collate " + type.collation(),
          type.padded()
              ? "Compare it with constants by =, <> or IN, or make it a STRING in the source."
              : "Filter by a plain STRING column, or mark the rows in the source.");
    }
    return domain;
  }
}
