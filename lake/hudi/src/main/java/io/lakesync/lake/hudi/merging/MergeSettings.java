package io.lakesync.lake.hudi.merging;

import static org.apache.hudi.common.model.HoodieRecord.RECORD_KEY_METADATA_FIELD;

import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.hudi.table.HudiTableProperties;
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
 * The table settings that decide how log files are merged with a base file. Their JSON is hashed
 * into the id of each slice with log files.
 *
 * @param asHudi0 whether to merge as Hudi 0.x does, which compares event times differently
 * @param payloadClass empty unless the merge mode is custom
 * @param payloadDigest a digest of the user's jar if the payload class comes from it, else empty
 * @param properties the table's merge properties, such as its delete marker
 */
public record MergeSettings(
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

  /** The table's settings, or null for a copy-on-write table, whose writers do all the merging. */
  public static @Nullable MergeSettings of(HudiTableProperties table, PayloadJarLoader jar)
      throws IOException {
    HoodieTableConfig config = table.config();
    if (config.getTableType() == HoodieTableType.COPY_ON_WRITE) {
      return null;
    }
    String strategy = config.getRecordMergeStrategyId();
    if (strategy != null && !strategy.isEmpty() && !BUILT_IN_STRATEGIES.contains(strategy)) {
      throw new ReadRefusedException(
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
            ? List.of(RECORD_KEY_METADATA_FIELD)
            : List.of(config.getRecordKeyFields().orElse(new String[] {RECORD_KEY_METADATA_FIELD})),
        unordered ? List.of() : config.getOrderingFields(),
        config.getPartialUpdateMode().orElse(null),
        custom ? config.getPayloadClass() : "",
        custom ? jar.digestFor(config.getPayloadClass()) : "",
        config.getTableMergeProperties(config.getPayloadClass()));
  }

  private static RecordMergeMode mode(HudiTableProperties table) {
    HoodieTableConfig config = table.config();
    if (config.getRecordMergeMode() != null) {
      return config.getRecordMergeMode();
    }
    // If the table names neither a merge mode nor a payload class, the latest commit wins.
    return config
        .getPayloadClassIfPresent()
        .map(HoodieTableConfig::inferRecordMergeModeFromPayloadClass)
        .orElse(RecordMergeMode.COMMIT_TIME_ORDERING);
  }
}
