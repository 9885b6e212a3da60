package io.lakesync.core.filter;

/** What a filter may do with a CHAR column, or one with a collation. */
final class TextRules {
  private TextRules() {}

  /** The domain in which a term equals a constant. */
  static Domain forEquality(Term term, Domain domain) {
    if (domain == Domain.AS_IS && term instanceof Column column && column.type().padded()) {
      return Domain.UNPADDED;
    }
    return asStored(term, domain);
  }

  /** The same domain, unless Spark compares the term's text by rules of its own. */
  static Domain asStored(Term term, Domain domain) {
    if (domain == Domain.AS_IS
        && term instanceof Column column
        && !column.type().label().isEmpty()) {
      throw Fault.of(
          "compares the column \"%s\" of type %s in a way that is not supported. %s",
          column,
          column.type().label(),
          column.type().padded()
              ? "Compare it with constants by =, <> or IN, or make it a STRING in the source."
              : "Filter by a plain STRING column, or mark the rows in the source.");
    }
    return domain;
  }
}
