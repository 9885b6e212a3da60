package io.lakesync.cli.apply;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What follows for a mirror's segments from a change to its schema or table config. */
enum ChangeEffect {
  REBUILD("The next run rebuilds every segment, in one swap."),
  POSSIBLE_REBUILD("The next run may rebuild segments. lakesync plan will say."),
  RELOAD("The servers reload the segments, to change their indexes."),
  ENCODING(
      "This Pinot's reload does not change a column's storage. Run lakesync rebuild for that."),
  STAR_TREE("Run lakesync rebuild to change the star-trees of the existing segments."),
  REBALANCE("Segments stay on their servers until you rebalance the table in Pinot.");

  private static final Pattern STORED_VALUE =
      Pattern.compile("dataType|singleValueField|format|defaultNullValue|transformFunction");
  private static final Pattern SOURCE_SETTING =
      Pattern.compile(
          "lakesync\\.(column\\..*|snapshot|masks)|\\w+\\.ingestion\\.table\\.(uri|name|ref)");

  private final String sentence;

  ChangeEffect(String sentence) {
    this.sentence = sentence;
  }

  String sentence() {
    return sentence;
  }

  static Set<ChangeEffect> of(List<JsonDifference> differences) {
    Set<ChangeEffect> effects = EnumSet.noneOf(ChangeEffect.class);
    differences.forEach(difference -> effects.addAll(of(difference)));
    if (effects.contains(REBUILD)) {
      effects.removeAll(Set.of(POSSIBLE_REBUILD, RELOAD, ENCODING, STAR_TREE));
    }
    return effects;
  }

  private static Set<ChangeEffect> of(JsonDifference difference) {
    List<String> path = difference.path();
    String key = path.size() > 1 ? path.get(1) : "";
    String last = path.get(path.size() - 1);
    return switch (path.get(0)) {
      case JsonDifference.COLUMN ->
          Set.of(
              path.size() == 2 || STORED_VALUE.matcher(last).matches()
                  ? REBUILD
                  : POSSIBLE_REBUILD);
      case JsonDifference.SCHEMA -> when(key.equals("primaryKeyColumns"), POSSIBLE_REBUILD);
      case "tableIndexConfig" -> ofIndexing(key, difference);
      case "fieldConfigList" ->
          last.equals("encodingType") ? Set.of(RELOAD, ENCODING) : Set.of(RELOAD);
      case "ingestionConfig" -> when(!key.equals("batchIngestionConfig"), POSSIBLE_REBUILD);
      case "segmentsConfig" ->
          key.equals("timeColumnName")
              ? Set.of(REBUILD)
              : when(key.startsWith("replica"), REBALANCE);
      case "routing" ->
          when(
              namesTime(difference.before().toString()) != namesTime(difference.after().toString()),
              REBUILD);
      case "tenants", "instanceAssignmentConfigMap", "tierConfigs" -> Set.of(REBALANCE);
      case "task" -> ofSetting(last.strip().toLowerCase(Locale.ROOT));
      default -> Set.of();
    };
  }

  private static Set<ChangeEffect> ofIndexing(String key, JsonDifference difference) {
    return switch (key) {
      case "sortedColumn", "segmentPartitionConfig" ->
          Set.of(difference.after().isMissingNode() ? POSSIBLE_REBUILD : REBUILD);
      case "noDictionaryColumns", "noDictionaryConfig" -> Set.of(RELOAD, ENCODING);
      case "starTreeIndexConfigs", "enableDefaultStarTree" -> Set.of(RELOAD, STAR_TREE);
      default -> Set.of(RELOAD);
    };
  }

  private static Set<ChangeEffect> ofSetting(String name) {
    return name.equals("lakesync.filter")
        ? Set.of(REBUILD)
        : when(SOURCE_SETTING.matcher(name).matches(), POSSIBLE_REBUILD);
  }

  private static boolean namesTime(String json) {
    return json.toLowerCase(Locale.ROOT).contains("\"time\"");
  }

  private static Set<ChangeEffect> when(boolean condition, ChangeEffect effect) {
    return condition ? Set.of(effect) : Set.of();
  }
}
