package io.lakesync.generator.table;

import io.lakesync.core.JsonObject;
import io.lakesync.core.Refusal;
import io.lakesync.pinot.PinotJson;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;

/**
 * Refuses every field of {@code ingestionConfig} that could change rows and that LakeSync does not
 * apply, including fields that a later Pinot adds.
 */
final class IngestionConfigValidator {
  private static final Set<String> APPLIED =
      Set.of("transformConfigs", "filterConfig", "complexTypeConfig");

  /** These decide nothing about an offline segment's rows. */
  private static final Set<String> HARMLESS =
      Set.of(
          "batchIngestionConfig",
          "streamIngestionConfig",
          "segmentTimeValueCheck",
          "retryOnSegmentBuildPrecheckFailure",
          "ingestionExceptionLogRateLimitPerMin");

  private static final JsonObject DEFAULTS =
      PinotJson.parseObject(PinotJson.fromJson("{}", IngestionConfig.class).toJsonString());

  private IngestionConfigValidator() {}

  static void check(JsonObject ingestion) {
    List<String> asked =
        ingestion.fields().keySet().stream()
            .filter(key -> !APPLIED.contains(key) && !HARMLESS.contains(key))
            .filter(key -> asksForSomething(ingestion, key))
            .sorted()
            .toList();
    if (!asked.isEmpty()) {
      throw new Refusal(
          ("This version of LakeSync does not apply ingestionConfig's %s. Remove that;"
                  + " transformConfigs, filterConfig and complexTypeConfig do apply.")
              .formatted(String.join(" and ", asked)));
    }
  }

  private static boolean asksForSomething(JsonObject ingestion, String key) {
    Object value = ingestion.fields().get(key);
    return !Objects.equals(value, DEFAULTS.fields().get(key))
        && !(value instanceof List<?> list && list.isEmpty());
  }
}
