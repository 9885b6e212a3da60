package io.lakesync.lake.hudi;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.lake.common.Refusal;
import java.util.Arrays;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.apache.hudi.common.config.RecordMergeMode;
import org.apache.hudi.common.table.PartialUpdateMode;
import org.jspecify.annotations.Nullable;

/** Merging by event time or by commit time, with the loser filling the winner's gaps. */
final class BuiltInRule implements MergeRule {
  private static final String UNAVAILABLE = "hoodie.write.partial.update.unavailable.value";

  private final MergeSettings settings;
  private final Ordering ordering;
  private final DeleteMarks marks;
  private final @Nullable String unavailable;

  BuiltInRule(MergeSettings settings, RowLayout layout, Ordering ordering, DeleteMarks marks) {
    this.settings = settings;
    this.ordering = ordering;
    this.marks = marks;
    boolean marked = settings.partialUpdates() == PartialUpdateMode.FILL_UNAVAILABLE;
    this.unavailable = marked ? settings.properties().get(UNAVAILABLE) : null;
    if (settings.partialUpdates() == PartialUpdateMode.IGNORE_DEFAULTS) {
      layout.columns().forEach(column -> refuseADefault(layout.schema(), column));
    }
  }

  @Override
  public Change logged(@Nullable Object[] row) {
    Change change = new Change.Row(row);
    return marks.on(row) ? ordering.deletionBy(change) : change;
  }

  @Override
  public Change inLogs(Change earlier, Change later) {
    if (settings.asHudi0()) {
      // Among logs, Hudi 0.x weighs event time in either mode, but forgets a delete's.
      boolean forgotten = earlier instanceof Change.Deletion;
      return !forgotten && ordering.outranks(earlier, later) ? earlier : later;
    }
    return earlier.deletesOutright() && later instanceof Change.Deletion
        ? earlier
        : byOrder(earlier, later);
  }

  @Override
  public Change onBase(Change.Row base, Change logged) {
    boolean unordered =
        settings.mode() == RecordMergeMode.COMMIT_TIME_ORDERING
            || logged instanceof Change.Deletion;
    return settings.asHudi0() && unordered ? logged : byOrder(base, logged);
  }

  @Override
  public Change alone(Change logged) {
    return logged;
  }

  private Change byOrder(Change earlier, Change later) {
    return ordering.outranks(earlier, later) ? filled(earlier, later) : filled(later, earlier);
  }

  private Change filled(Change winner, Change loser) {
    if (!(winner instanceof Change.Row won) || !(loser instanceof Change.Row lost)) {
      return winner;
    }
    @Nullable Object[] values = new Object[won.values().length];
    Arrays.setAll(values, i -> isGap(won.values()[i]) ? lost.values()[i] : won.values()[i]);
    return new Change.Row(values);
  }

  private boolean isGap(@Nullable Object value) {
    if (value == null) {
      return settings.partialUpdates() == PartialUpdateMode.IGNORE_DEFAULTS;
    }
    if (unavailable != null && value instanceof byte[] bytes) {
      return Arrays.equals(bytes, unavailable.getBytes(UTF_8));
    }
    return value == Change.Gap.UNCHANGED || value.equals(unavailable);
  }

  /** Whether Hudi takes a value for its column's default depends on how the JVM boxes it. */
  private static void refuseADefault(TableSchema schema, Column column) {
    Schema.Field declared = schema.avro().getField(column.name());
    Object value = declared == null ? null : declared.defaultVal();
    if (value != null && value != JsonProperties.NULL_VALUE) {
      throw new Refusal(
          "its updates ignore default values, and column \"%s\" has a default other than null. Compact the table, or leave the column out of the Pinot schema."
              .formatted(column.name()));
    }
  }
}
