package io.lakesync.core.mirror.columns;

/**
 * What a Pinot schema declares about one column, as far as it decides the stored values.
 *
 * @param maxLength the length that the user declared for a value, or 0 for none
 * @param timeFormat a date-time column's format, else empty
 * @param nullValue what Pinot stores for a null, as text
 * @param overflow what becomes of a value longer than {@code maxLength}
 * @param notNull whether Pinot keeps no record of the column's nulls
 */
public record PinotColumn(
    String name,
    PinotType type,
    boolean multiValue,
    int maxLength,
    String timeFormat,
    String nullValue,
    Overflow overflow,
    boolean notNull) {

  public PinotColumn withType(PinotType other) {
    return new PinotColumn(
        name, other, multiValue, maxLength, timeFormat, nullValue, overflow, notNull);
  }

  /** Pinot's values of {@code maxLengthExceedStrategy} that set a limit. */
  public enum Overflow {
    TRIM_LENGTH,
    SUBSTITUTE_DEFAULT_VALUE,
    ERROR
  }
}
