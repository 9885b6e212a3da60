package io.lakesync.generator.table;

import io.lakesync.core.JsonObject;
import io.lakesync.core.Refusal;
import io.lakesync.core.filter.RowFilter;
import io.lakesync.core.mirror.MaskChoice;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.SegmentLayout;
import io.lakesync.core.mirror.SegmentPartitioning;
import io.lakesync.core.mirror.columns.TimeColumnAndPruning;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.generator.mask.MaskEligibilityCheck;
import io.lakesync.pinot.PinotJson;
import io.lakesync.pinot.adapter.PinotAdapter;
import io.lakesync.pinot.table.TaskEntries;
import java.text.ParseException;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.pinot.spi.config.table.SegmentsValidationAndRetentionConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.IngestionConfigUtils;
import org.jspecify.annotations.Nullable;
import org.quartz.CronExpression;

/**
 * Checks that a Pinot table's config and schema can be a mirror's, and reads the mirror's
 * definition from them.
 */
public final class ValidatingMirrorConfigReader {
  private static final Set<String> RIVAL_TASKS =
      Set.of(
          "ConvertToRawIndexTask",
          "FileIngestionTask",
          "MergeRollupTask",
          "PurgeTask",
          "RefreshSegmentTask",
          "SegmentGenerationAndPushTask",
          "SegmentRefreshTask");

  /** The types whose values a query spells as Pinot does when it partitions them. */
  private static final Set<String> PRUNABLE_KEYS = Set.of("INT", "LONG", "STRING", "BYTES");

  private ValidatingMirrorConfigReader() {}

  /**
   * Checks the table.
   *
   * @param realtime the other half, if it is a hybrid table
   * @throws Refusal if it cannot be a mirror
   */
  public static MirrorDefinition mirror(
      MirrorSettings settings,
      TableConfig table,
      @Nullable Schema schema,
      @Nullable TableConfig realtime) {
    String task = settings.type().pinotName();
    if (table.getTableType() != TableType.OFFLINE) {
      throw new Refusal(
          task + " is in a realtime table config. Move it to an OFFLINE table of the same name.");
    }
    if (schema == null) {
      throw new Refusal("The table has no Pinot schema. Add one, as lakesync init does.");
    }
    settings.schedule().ifPresent(ValidatingMirrorConfigReader::requireCron);
    settings.filter().ifPresent(RowFilter::validate);
    refuseRivalTasks(task, table, realtime);
    refuseRetention(table);
    JsonObject json = PinotJson.parseObject(table.toJsonString());
    IngestionConfigValidator.check(json.child("ingestionConfig"));
    refuseUpserts(json);
    if (table.isDimTable()) {
      DimensionTableValidator.checkConfig(json, schema, realtime != null);
    }
    SegmentLayout layout = SegmentLayout.of(json);
    checkPartitioning(json, layout, schema);
    if (PinotAdapter.current().nullsNeedTableSetting() && hidesNulls(table, schema)) {
      throw new Refusal(
          "This Pinot ignores the nulls of a table without null handling. Set nullHandlingEnabled"
              + " to true in tableIndexConfig, and reload any segments that the table has.");
    }
    return new MirrorDefinition(
        settings,
        SchemaColumnReader.of(schema),
        TimeColumnAndPruning.of(json),
        IngestionFunctionsReader.of(json.child("ingestionConfig"), schema),
        schema.toSingleLineJsonString(),
        layout,
        table.isDimTable()
            ? MaskChoice.off("the table is a dimension table, whose look-ups ignore masks")
            : MaskEligibilityCheck.byConfig(settings, json));
  }

  /** Switches null handling on in a config that is about to be saved, if the table has none. */
  public static void enableNullHandling(TableConfig table, @Nullable Schema schema) {
    if (schema != null && hidesNulls(table, schema)) {
      table.getIndexingConfig().setNullHandlingEnabled(true);
    }
  }

  private static boolean hidesNulls(TableConfig table, Schema schema) {
    return !table.getIndexingConfig().isNullHandlingEnabled()
        && !PinotJson.parseObject(schema.toSingleLineJsonString())
            .isTrue(SchemaNullHandlingEnabler.FLAG);
  }

  private static void requireCron(String schedule) {
    try {
      CronExpression.validateExpression(schedule);
    } catch (ParseException e) {
      throw new Refusal(
          ("schedule is \"%s\", which is no Quartz cron (%s). Quartz starts with the seconds:"
                  + " \"0 * * * * ?\" is every minute.")
              .formatted(schedule, e.getMessage()));
    }
  }

  private static void refuseRivalTasks(
      String task, TableConfig table, @Nullable TableConfig realtime) {
    Stream.concat(
            TaskEntries.of(table).keySet().stream()
                .filter(t -> RIVAL_TASKS.contains(t) || TaskType.ofPinotName(t).isPresent()),
            TaskEntries.of(realtime).keySet().stream()
                .filter("RealtimeToOfflineSegmentsTask"::equals))
        .filter(other -> !other.equals(task))
        .findAny()
        .ifPresent(
            rival -> {
              throw new Refusal(
                  "%s also writes this table's segments, and would fight the mirror. Remove it from taskTypeConfigsMap."
                      .formatted(rival));
            });
  }

  private static void refuseRetention(TableConfig table) {
    SegmentsValidationAndRetentionConfig segments = table.getValidationConfig();
    boolean retains =
        isSet(segments.getRetentionTimeUnit()) && isSet(segments.getRetentionTimeValue());
    if (retains
        && "APPEND".equalsIgnoreCase(IngestionConfigUtils.getBatchSegmentIngestionType(table))) {
      throw new Refusal(
          "The table is an APPEND table with retention, so Pinot would delete segments that the"
              + " mirror then rebuilds. Remove retentionTimeUnit and retentionTimeValue, or set"
              + " segmentIngestionType to REFRESH.");
    }
  }

  private static void refuseUpserts(JsonObject json) {
    if (!Set.of("", "NONE").contains(json.child("upsertConfig").text("mode"))) {
      throw new Refusal(
          "The table has an upsertConfig, under which hidden segments would replace live rows."
              + " Remove it: a mirror follows the source's updates.");
    }
  }

  private static void checkPartitioning(JsonObject json, SegmentLayout layout, Schema schema) {
    Optional<String> key = layout.key().map(SegmentPartitioning::column);
    key.ifPresent(column -> checkKey(column, schema.getFieldSpecFor(column)));
    for (String column : SegmentLayout.assignmentColumns(json)) {
      if (!key.equals(Optional.of(column))) {
        throw new Refusal(
            "The table assigns segments by partition of \"%s\". Make that the only column of segmentPartitionConfig, or remove partitionColumn."
                .formatted(column));
      }
    }
  }

  private static void checkKey(String column, @Nullable FieldSpec key) {
    if (key == null || !key.isSingleValueField()) {
      throw new Refusal(
          "segmentPartitionConfig names \"%s\", which is no single-value column of the schema. Partition by one that is."
              .formatted(column));
    }
    // Servers skip segments by partition whether or not the table has the broker's pruner.
    if (!PRUNABLE_KEYS.contains(key.getDataType().name())) {
      throw new Refusal(
          "The partition key \"%s\" is %s. Pinot finds a value's partition from its spelling in the query, and so would skip segments that have it. Partition by an INT, LONG or STRING column."
              .formatted(column, key.getDataType()));
    }
  }

  private static boolean isSet(@Nullable String value) {
    return value != null && !value.isBlank();
  }
}
