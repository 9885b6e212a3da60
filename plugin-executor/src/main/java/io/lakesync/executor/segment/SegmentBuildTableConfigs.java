package io.lakesync.executor.segment;

import io.lakesync.core.JsonObject;
import io.lakesync.core.Refusal;
import io.lakesync.core.segment.NanNulAndLongValueTracker;
import io.lakesync.pinot.PinotJson;
import io.lakesync.pinot.adapter.PinotAdapter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/** The table configs that a segment is built by: the user's, changed where its values need that. */
final class SegmentBuildTableConfigs {
  private SegmentBuildTableConfigs() {}

  /** For writing the columns' values. */
  static TableConfig forValues(
      TableConfig table, Schema schema, NanNulAndLongValueTracker hazards) {
    JsonObject config = adapted(table, schema, hazards);
    config.children("fieldConfigList").forEach(SegmentBuildTableConfigs::leaveOutTimestampIndex);
    return PinotJson.fromJson(PinotJson.toJson(config.fields()), TableConfig.class);
  }

  /** For adding the indexes, star-trees included. */
  static TableConfig forIndexes(
      TableConfig table, Schema schema, NanNulAndLongValueTracker hazards) {
    JsonObject config = adapted(table, schema, hazards);
    config.child("tableIndexConfig").fields().put("enableDynamicStarTreeCreation", true);
    config.child("tableIndexConfig").fields().put("loadMode", "MMAP");
    return PinotJson.fromJson(PinotJson.toJson(config.fields()), TableConfig.class);
  }

  private static JsonObject adapted(
      TableConfig table, Schema schema, NanNulAndLongValueTracker hazards) {
    JsonObject config = PinotJson.parseObject(table.toJsonString());
    // A padded dictionary cuts a string at its first NUL, and makes all as long as the longest.
    Set<String> unpadded =
        schema.getAllFieldSpecs().stream()
            .filter(column -> !column.isVirtualColumn())
            .filter(column -> column.getDataType().getStoredType() == FieldSpec.DataType.STRING)
            .map(FieldSpec::getName)
            .collect(Collectors.toCollection(TreeSet::new));
    JsonObject indexing = config.child("tableIndexConfig");
    for (JsonObject field : config.children("fieldConfigList")) {
      // Pinot 1.x refuses a dictionary that is set up both here and in the table's lists.
      JsonObject indexes = field.child("indexes");
      if (indexes.fields().containsKey("dictionary")
          && unpadded.remove(field.text("name"))
          && !indexes.child("dictionary").isTrue("disabled")) {
        indexes.child("dictionary").fields().put("useVarLengthDictionary", true);
      }
    }
    indexing.list("varLengthDictionaryColumns").forEach(column -> unpadded.add(column.toString()));
    indexing.fields().put("varLengthDictionaryColumns", unpadded);
    indexing.fields().put("optimizeDictionaryType", false);
    indexing.fields().put("nullHandlingEnabled", true);
    Set<String> raw = rawColumns(config);
    hazards.unsearchable().stream()
        .filter(c -> !raw.contains(c))
        .forEach(c -> makeRaw(indexing, c));
    hazards.withLongValues().stream()
        .filter(raw::contains)
        .forEach(c -> sizeChunksByBytes(config, c));
    return config;
  }

  private static Set<String> rawColumns(JsonObject config) {
    JsonObject indexing = config.child("tableIndexConfig");
    Set<String> raw = new HashSet<>(indexing.child("noDictionaryConfig").fields().keySet());
    indexing.list("noDictionaryColumns").forEach(column -> raw.add(column.toString()));
    for (JsonObject field : config.children("fieldConfigList")) {
      if (field.child("indexes").child("dictionary").isTrue("disabled")
          || (field.text("encodingType").equals("RAW")
              && PinotAdapter.current().serversChangeEncodings())) {
        raw.add(field.text("name"));
      }
    }
    return raw;
  }

  private static void makeRaw(JsonObject indexing, String column) {
    if (PinotAdapter.current().serversChangeEncodings()) {
      throw new Refusal(
          "Pinot column \"%s\" has NaN, or both 0.0 and -0.0, and filters on a dictionary get those wrong. Add it to noDictionaryColumns in tableIndexConfig."
              .formatted(column));
    }
    indexing.list("noDictionaryColumns").add(column);
    indexing.list("invertedIndexColumns").remove(column);
  }

  /** Leaves alone a column that is set up under {@code indexes}, where its chunks can be sized. */
  private static void sizeChunksByBytes(JsonObject config, String column) {
    if (config.children("fieldConfigList").stream().noneMatch(f -> f.text("name").equals(column))) {
      config
          .list("fieldConfigList")
          .add(new HashMap<>(Map.of("name", column, "encodingType", "RAW")));
    }
    for (JsonObject field : config.children("fieldConfigList")) {
      if (field.text("name").equals(column) && field.child("indexes").fields().isEmpty()) {
        Map<String, @Nullable Object> properties =
            new HashMap<>(field.child("properties").fields());
        properties.put("deriveNumDocsPerChunkForRawIndex", "true");
        field.fields().put("properties", properties);
      }
    }
  }

  /** A timestamp index is made of derived columns, which are added with the other indexes. */
  private static void leaveOutTimestampIndex(JsonObject field) {
    field.fields().remove("timestampConfig");
    field.fields().remove("indexType");
    if (field.fields().get("indexTypes") instanceof List<?> types) {
      types.remove("TIMESTAMP");
    }
  }
}
