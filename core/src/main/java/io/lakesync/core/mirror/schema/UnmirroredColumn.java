package io.lakesync.core.mirror.schema;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A source column, or a field of a flattened struct, that no Pinot column holds.
 *
 * @param steps the names from the column down to the field
 * @param pinotColumn the column that {@code lakesync init} would give it
 */
record UnmirroredColumn(List<String> steps, InferredSchemaColumn pinotColumn, Reason reason) {

  /** Why it is not mirrored. */
  enum Reason {
    /** It has appeared since the mirror's first run. */
    NEW,
    /** It was left out or removed, or lies in a struct that was. */
    LEFT_OUT,
    /** Only a filter or a transform reads it. */
    ONLY_READ,
    /** {@code lakesync.excludeColumns} has it, or a part of it. */
    EXCLUDED
  }

  String dottedName() {
    return String.join(".", steps);
  }

  /** Whether a name that a user typed means it, or a struct that it lies in. */
  boolean answersTo(String typed) {
    return typed.equalsIgnoreCase(pinotColumn.name())
        || IntStream.rangeClosed(1, steps.size())
            .anyMatch(length -> typed.equalsIgnoreCase(String.join(".", steps.subList(0, length))));
  }
}
