package io.lakesync.lake.parquet;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A column to read from a Parquet file, and how to find it there. A column that the file lacks is
 * read as null.
 */
public sealed interface RequestedColumn {
  /** The column, with the type that its values are widened to. */
  Field field();

  /**
   * A column that is stored under its {@link Field#physicalId}, as are the fields of its structs.
   * An exact match wins over one in another letter case.
   */
  record ByName(Field field) implements RequestedColumn {}

  /**
   * Like {@link ByName}, but without Spark's rules: times are not rebased from the legacy calendar,
   * and a value's logical type is never ignored. A time with no logical type is in the field's
   * unit.
   */
  record Verbatim(Field field) implements RequestedColumn {}

  /**
   * A column that is stored under the Parquet field id that {@code ids} gives, as are the fields of
   * its structs.
   */
  record ById(Field field, ToIntFunction<Field> ids) implements RequestedColumn {}

  /** A column with the same value in every row. {@link Type.Kind} gives the value's Java class. */
  record Constant(Field field, @Nullable Object value) implements RequestedColumn {}
}
