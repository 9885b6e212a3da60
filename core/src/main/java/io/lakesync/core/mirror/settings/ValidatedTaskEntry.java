package io.lakesync.core.mirror.settings;

import io.lakesync.core.EditDistance;
import io.lakesync.core.Refusal;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values of a task entry, which is a table's settings under {@code taskTypeConfigsMap}. Keys
 * are recognized in any letter case, misspelled ones are refused, and values are trimmed.
 */
final class ValidatedTaskEntry {
  /** StarTree's tuning keys, which are accepted and have no effect here. */
  private static final Set<String> IGNORED_KEYS =
      Set.of(
          "delta.ingestion.usedeltakernel",
          "delta.enabledeltakernel",
          "delta.ingestion.table.kernel.maxfilesperrun",
          "delta.ingestion.max.parallel.ops",
          "delta.ingestion.preservenullvalues",
          "batch.segment.upload",
          "push.mode");

  private static final Pattern LAKESYNC_PREFIX =
      Pattern.compile("(delta|hudi|iceberg|lakesync)\\..*");

  /**
   * A key without a LakeSync prefix is left to Pinot, unless it is within this many edits of a
   * LakeSync key.
   */
  private static final int MAX_TYPO_DISTANCE = 2;

  private static final int MAX_KEY_LENGTH = 1024;

  private final TaskType type;
  private final AllowedFolders folders;
  private final boolean readsKeyFiles;
  private final Map<SettingKey, String> values = new EnumMap<>(SettingKey.class);
  private final Map<String, String> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, String> hadoop = new TreeMap<>();

  ValidatedTaskEntry(
      TaskType type,
      Map<String, ? extends @Nullable String> config,
      AllowedFolders folders,
      boolean readsKeyFiles) {
    this.type = type;
    this.folders = folders;
    this.readsKeyFiles = readsKeyFiles;
    config.forEach(
        (key, value) -> {
          if (value != null && !value.isBlank()) {
            accept(key, value.strip());
          }
        });
  }

  Optional<String> get(SettingKey key) {
    return Optional.ofNullable(values.get(key));
  }

  /** A boolean setting, which is false by default. */
  boolean flag(SettingKey key) {
    String text = get(key).orElse("false");
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw invalid(key, "Give true or false.");
    }
    return Boolean.parseBoolean(text);
  }

  /** The path of the file that a setting names, which must be in an allowed folder. */
  Optional<String> file(SettingKey key) {
    return get(key).map(path -> folders.require(name(key), path));
  }

  TaskType type() {
    return type;
  }

  AllowedFolders folders() {
    return folders;
  }

  boolean readsKeyFiles() {
    return readsKeyFiles;
  }

  String name(SettingKey key) {
    return key.in(type);
  }

  /** The {@code lakesync.column.*} settings: the source's name by the Pinot column's. */
  Map<String, String> columns() {
    return Collections.unmodifiableMap(columns);
  }

  Map<String, String> hadoop() {
    return hadoop;
  }

  /** A server's address, with its scheme in lower case and no slash at the end. */
  Optional<String> endpoint(SettingKey key) {
    if (get(key).filter(typed -> typed.contains("@")).isPresent()) {
      throw new Refusal(name(key) + " holds credentials. Move them to the key settings.");
    }
    return get(key)
        .map(
            typed -> {
              int schemeEnd = Math.max(0, typed.indexOf("://"));
              return typed.substring(0, schemeEnd).toLowerCase(Locale.ROOT)
                  + typed.substring(schemeEnd).replaceAll("/+$", "");
            });
  }

  void requireAtMostOne(SettingKey... alternatives) {
    List<String> set = Stream.of(alternatives).filter(values::containsKey).map(this::name).toList();
    if (set.size() > 1) {
      throw new Refusal("Both %s and %s are set. Remove one.".formatted(set.get(0), set.get(1)));
    }
  }

  Refusal invalid(SettingKey key, String remedy) {
    return new Refusal("%s is \"%s\". %s".formatted(name(key), values.get(key), remedy));
  }

  private void accept(String typed, String value) {
    if (typed.length() > MAX_KEY_LENGTH) {
      throw new Refusal("A setting's name is over " + MAX_KEY_LENGTH + " characters. Remove it.");
    }
    String name = typed.strip();
    String lower = name.toLowerCase(Locale.ROOT);
    Optional<SettingKey> known =
        SettingKey.of(type).stream().filter(key -> name(key).equalsIgnoreCase(name)).findAny();
    if (known.isPresent()) {
      if (known.get() == SettingKey.SCHEDULE && !typed.equals(name(SettingKey.SCHEDULE))) {
        throw new Refusal(
            "Pinot does not read \"" + typed + "\". Spell it \"schedule\", exactly so.");
      }
      putOnce(values, known.get(), value, name);
    } else if (lower.startsWith(SettingKey.COLUMN_PREFIX)) {
      putOnce(columns, name.substring(SettingKey.COLUMN_PREFIX.length()), value, name);
    } else if (SettingKey.isHadoopOption(lower)) {
      // Hadoop's keys are case-sensitive, so keep the case, unless the prefix itself has capitals.
      putOnce(hadoop, SettingKey.isHadoopOption(name) ? name : lower, value, name);
    } else if (!IGNORED_KEYS.contains(lower)) {
      refuseIfMisspelled(name, lower);
    }
  }

  private void refuseIfMisspelled(String name, String lower) {
    ToIntFunction<String> distance =
        known -> EditDistance.between(lower, known.toLowerCase(Locale.ROOT));
    String nearest =
        SettingKey.of(type).stream()
            .map(this::name)
            .min(Comparator.comparingInt(distance))
            .orElseThrow();
    if (LAKESYNC_PREFIX.matcher(lower).matches()
        || distance.applyAsInt(nearest) <= MAX_TYPO_DISTANCE) {
      throw new Refusal(
          "%s has no setting \"%s\". Did you mean \"%s\"?"
              .formatted(type.pinotName(), name, nearest));
    }
  }

  private static <K> void putOnce(Map<K, String> map, K key, String value, String name) {
    String earlier = map.put(key, value);
    if (earlier != null && !earlier.equals(value)) {
      throw new Refusal(name + " is set twice, in two spellings and to two values. Remove one.");
    }
  }
}
