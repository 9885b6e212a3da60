package io.lakesync.lake.hudi.merging;

import java.io.IOException;
import org.apache.hudi.common.config.RecordMergeMode;
import org.jspecify.annotations.Nullable;

/**
 * How a table combines the changes to one record: first the logged changes with each other, and
 * then the result with the base row.
 */
public interface MergeRule {
  /** The rule for a table's settings. Adds the columns that the rule needs to the layout. */
  static MergeRule of(
      MergeSettings settings,
      MergeRowLayout layout,
      EventTimeOrdering ordering,
      PayloadJarLoader jar)
      throws IOException {
    DeleteMarkerDetector deleteMarkers = new DeleteMarkerDetector(settings.properties(), layout);
    return settings.mode() == RecordMergeMode.CUSTOM
        ? new PayloadInvokingMergeRule(settings, layout, ordering, deleteMarkers, jar)
        : new BuiltInMergeRule(settings, layout, ordering, deleteMarkers);
  }

  /** Interprets a row from a log block, which may mark a delete. */
  RecordChange toChange(@Nullable Object[] row);

  /** Combines two logged changes to the same record. */
  RecordChange mergeLogged(RecordChange earlier, RecordChange later);

  /** The final result for a record that is in both the base file and the logs. */
  RecordChange mergeWithBase(RecordChange.Row base, RecordChange logged);

  /** The final result for a record that is only in the logs. */
  RecordChange withoutBase(RecordChange logged);
}
