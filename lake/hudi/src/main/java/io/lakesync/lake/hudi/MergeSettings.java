package io.lakesync.lake.hudi;

import io.lakesync.lake.common.Refusal;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hudi.common.config.RecordMergeMode;
import org.apache.hudi.common.model.HoodieRecordMerger;
import org.apache.hudi.common.model.HoodieTableType;
import org.apache.hudi.common.table.HoodieTableConfig;
import org.apache.hudi.common.table.PartialUpdateMode;
import org.jspecify.annotations.Nullable;

/**
 * All that decides, besides its files, which rows a slice with logs has.
 *
 * @param asHudi0 whether to merge as Hudi 0.x does, which weighs event times differently
 * @param payloadClass empty unless the mode is custom
 * @param payloadDigest of the user's jar, if the class comes from there
 * @param properties the table's merge properties, such as its delete marker
 */
record MergeSettings(
    RecordMergeMode mode,
    boolean asHudi0,
    List<String> keyFields,
    List<String> orderingFields,
    @Nullable PartialUpdateMode partialUpdates,
    String payloadClass,
    String payloadDigest,
    Map<String, String> properties) {
  private static final Set<String> BUILT_IN_STRATEGIES =
      Set.of(
          HoodieRecordMerger.EVENT_TIME_BASED_MERGE_STRATEGY_UUID,
          HoodieRecordMerger.COMMIT_TIME_BASED_MERGE_STRATEGY_UUID,
          HoodieRecordMerger.PAYLOAD_BASED_MERGE_STRATEGY_UUID);

  /** Null for a copy-on-write table, whose writer has done all the merging. */
  static @Nullable MergeSettings of(TableProperties table, PayloadJar jar) throws IOException {
    HoodieTableConfig config = table.config();
    if (config.getTableType() == HoodieTableType.COPY_ON_WRITE) {
      return null;
    }
    String strategy = config.getRecordMergeStrategyId();
    if (strategy != null && !strategy.isEmpty() && !BUILT_IN_STRATEGIES.contains(strategy)) {
      throw new Refusal(
          "it merges with a custom record merger (strategy %s), which LakeSync cannot run. Use a built-in merge mode or a payload class, or make the table copy-on-write."
              .formatted(strategy));
    }
    RecordMergeMode mode = mode(table);
    boolean custom = mode == RecordMergeMode.CUSTOM;
    boolean unordered = mode == RecordMergeMode.COMMIT_TIME_ORDERING && !table.createdByHudi0();
    return new MergeSettings(
        mode,
        table.createdByHudi0(),
        config.populateMetaFields()
            ? List.of(Keys.COLUMN)
            : List.of(config.getRecordKeyFields().orElse(new String[] {Keys.COLUMN})),
        unordered ? List.of() : config.getOrderingFields(),
        config.getPartialUpdateMode().orElse(null),
        custom ? config.getPayloadClass() : "",
        custom ? jar.digestFor(config.getPayloadClass()) : "",
        config.getTableMergeProperties(config.getPayloadClass()));
  }

  private static RecordMergeMode mode(TableProperties table) {
    HoodieTableConfig config = table.config();
    if (config.getRecordMergeMode() != null) {
      return config.getRecordMergeMode();
    }
    // A table that names neither a mode nor a payload class overwrites with the latest row.
    return config
        .getPayloadClassIfPresent()
        .map(HoodieTableConfig::inferRecordMergeModeFromPayloadClass)
        .orElse(RecordMergeMode.COMMIT_TIME_ORDERING);
  }
}
