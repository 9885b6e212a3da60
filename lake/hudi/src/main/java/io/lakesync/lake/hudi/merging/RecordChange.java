package io.lakesync.lake.hudi.merging;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change to the record with one key: either a new row or a deletion. */
public sealed interface RecordChange {
  /** A version of the record, with its values in the order of the {@link MergeRowLayout}. */
  @SuppressWarnings("ArrayRecordComponent") // Rows are compared by identity.
  record Row(@Nullable Object[] values) implements RecordChange {}

  /**
   * A deletion of the record.
   *
   * @param order the deletion's ordering values, so that a row with greater ones survives it; empty
   *     if the deletion applies whatever the row's ordering values are
   */
  record Deletion(List<@Nullable Object> order) implements RecordChange {
    static final Deletion UNCONDITIONAL = new Deletion(List.of());
  }

  /** A placeholder for a value that a row does not have. */
  enum Placeholder {
    /** The row is a partial update that leaves this column as it was. */
    UNCHANGED
  }

  default boolean deletesUnconditionally() {
    return this instanceof Deletion deletion && deletion.order().isEmpty();
  }
}
