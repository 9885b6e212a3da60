package io.lakesync.lake.hudi.merging;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.hudi.schema.AvroColumn;
import io.lakesync.lake.hudi.schema.HudiSchemaWithNameHistory;
import java.util.Arrays;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.apache.hudi.common.config.RecordMergeMode;
import org.apache.hudi.common.table.PartialUpdateMode;
import org.jspecify.annotations.Nullable;

/**
 * Hudi's built-in merge modes: the change with the later event time or commit time wins. With
 * partial updates, values that the winner lacks are taken from the loser.
 */
final class BuiltInMergeRule implements MergeRule {
  private static final String UNAVAILABLE = "hoodie.write.partial.update.unavailable.value";

  private final MergeSettings settings;
  private final EventTimeOrdering ordering;
  private final DeleteMarkerDetector deleteMarkers;
  private final @Nullable String unavailable;

  BuiltInMergeRule(
      MergeSettings settings,
      MergeRowLayout layout,
      EventTimeOrdering ordering,
      DeleteMarkerDetector deleteMarkers) {
    this.settings = settings;
    this.ordering = ordering;
    this.deleteMarkers = deleteMarkers;
    boolean marked = settings.partialUpdates() == PartialUpdateMode.FILL_UNAVAILABLE;
    this.unavailable = marked ? settings.properties().get(UNAVAILABLE) : null;
    if (settings.partialUpdates() == PartialUpdateMode.IGNORE_DEFAULTS) {
      layout.columns().forEach(column -> refuseADefault(layout.schema(), column));
    }
  }

  @Override
  public RecordChange toChange(@Nullable Object[] row) {
    RecordChange change = new RecordChange.Row(row);
    return deleteMarkers.marksAsDeleted(row) ? ordering.deletionBy(change) : change;
  }

  @Override
  public RecordChange mergeLogged(RecordChange earlier, RecordChange later) {
    if (settings.asHudi0()) {
      // Between logged changes, Hudi 0.x compares event times in both modes, but does not keep the
      // event time of a delete.
      boolean forgotten = earlier instanceof RecordChange.Deletion;
      return !forgotten && ordering.outranks(earlier, later) ? earlier : later;
    }
    return earlier.deletesUnconditionally() && later instanceof RecordChange.Deletion
        ? earlier
        : mergeByEventTime(earlier, later);
  }

  @Override
  public RecordChange mergeWithBase(RecordChange.Row base, RecordChange logged) {
    boolean unordered =
        settings.mode() == RecordMergeMode.COMMIT_TIME_ORDERING
            || logged instanceof RecordChange.Deletion;
    return settings.asHudi0() && unordered ? logged : mergeByEventTime(base, logged);
  }

  @Override
  public RecordChange withoutBase(RecordChange logged) {
    return logged;
  }

  private RecordChange mergeByEventTime(RecordChange earlier, RecordChange later) {
    return ordering.outranks(earlier, later)
        ? fillMissing(earlier, later)
        : fillMissing(later, earlier);
  }

  private RecordChange fillMissing(RecordChange winner, RecordChange loser) {
    if (!(winner instanceof RecordChange.Row won) || !(loser instanceof RecordChange.Row lost)) {
      return winner;
    }
    @Nullable Object[] values = new Object[won.values().length];
    Arrays.setAll(values, i -> isMissing(won.values()[i]) ? lost.values()[i] : won.values()[i]);
    return new RecordChange.Row(values);
  }

  private boolean isMissing(@Nullable Object value) {
    if (value == null) {
      return settings.partialUpdates() == PartialUpdateMode.IGNORE_DEFAULTS;
    }
    if (unavailable != null && value instanceof byte[] bytes) {
      return Arrays.equals(bytes, unavailable.getBytes(UTF_8));
    }
    return value == RecordChange.Placeholder.UNCHANGED || value.equals(unavailable);
  }

  /**
   * Refuses a column with a default other than null. Whether Hudi recognises a value as that
   * default depends on how the JVM boxes it, so the result cannot be reproduced.
   */
  private static void refuseADefault(HudiSchemaWithNameHistory schema, AvroColumn column) {
    Schema.Field declared = schema.avro().getField(column.name());
    Object value = declared == null ? null : declared.defaultVal();
    if (value != null && value != JsonProperties.NULL_VALUE) {
      throw new ReadRefusedException(
          "its updates ignore default values, and column \"%s\" has a default other than null. Compact the table, or leave the column out of the Pinot schema."
              .formatted(column.name()));
    }
  }
}
