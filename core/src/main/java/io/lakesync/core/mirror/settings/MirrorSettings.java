package io.lakesync.core.mirror.settings;

import io.lakesync.core.Refusal;
import io.lakesync.lake.api.Location;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A mirror's settings, parsed and validated from its task entry in the table config.
 *
 * @param maxTasks the most tasks that one run may start
 * @param targetSize source bytes per segment
 * @param columnSources the source column or struct field for each Pinot column that names one
 * @param filter the SQL predicate that the mirrored rows meet
 * @param pinnedSnapshot the snapshot to mirror instead of the latest
 * @param masks whether to use masks where the table and its servers can
 * @param eraseWithin the longest that a row may stay masked
 * @param followSchema whether new source columns and widened types reach the Pinot schema unasked
 * @param excludedColumns the source columns that are left out on purpose, in any letter case
 */
public record MirrorSettings(
    TaskType type,
    Location location,
    Optional<String> schedule,
    int maxTasks,
    long targetSize,
    Map<String, String> columnSources,
    Optional<String> filter,
    Optional<String> pinnedSnapshot,
    boolean replaceForeignSegments,
    boolean masks,
    Duration eraseWithin,
    boolean followSchema,
    List<String> excludedColumns) {

  public static final long DEFAULT_TARGET_SIZE = 128L << 20;
  private static final Duration DEFAULT_ERASE_WITHIN = Duration.ofHours(24);
  private static final Duration MIN_ERASE_WITHIN = Duration.ofSeconds(10);
  private static final Duration MAX_ERASE_WITHIN = Duration.ofDays(365);
  private static final long MIN_TARGET_SIZE = 1L << 10;
  private static final long MAX_TARGET_SIZE = 4L << 30;
  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?)\\s*(?:([kmg])i?)?b?");

  /**
   * Parses a task entry, and reads its credential files afresh.
   *
   * @throws Refusal if the entry is invalid, or names a file that this machine does not allow
   */
  public static MirrorSettings parse(
      TaskType type, Map<String, ? extends @Nullable String> config) {
    return parse(type, config, AllowedFolders.ofThisMachine());
  }

  /** Parses a task entry, allowing files in the given folders. */
  public static MirrorSettings parse(
      TaskType type, Map<String, ? extends @Nullable String> config, AllowedFolders folders) {
    return parse(type, new ValidatedTaskEntry(type, config, folders, true));
  }

  /**
   * Validates a task entry without reading its credential files, so the location cannot be opened.
   */
  public static MirrorSettings withoutKeyFiles(
      TaskType type, Map<String, ? extends @Nullable String> config) {
    return withoutKeyFiles(type, config, AllowedFolders.ofThisMachine());
  }

  /**
   * Validates a task entry without reading its credential files, allowing files in the given
   * folders.
   */
  public static MirrorSettings withoutKeyFiles(
      TaskType type, Map<String, ? extends @Nullable String> config, AllowedFolders folders) {
    return parse(type, new ValidatedTaskEntry(type, config, folders, false));
  }

  private static MirrorSettings parse(TaskType type, ValidatedTaskEntry entry) {
    return new MirrorSettings(
        type,
        SourceLocationParser.parse(entry),
        entry.get(SettingKey.SCHEDULE),
        entry.get(SettingKey.MAX_TASKS).map(text -> maxTasks(entry, text)).orElse(1),
        entry
            .get(SettingKey.TARGET_SIZE)
            .map(text -> size(entry, text))
            .orElse(DEFAULT_TARGET_SIZE),
        entry.columns(),
        entry.get(SettingKey.FILTER),
        entry.get(SettingKey.SNAPSHOT),
        entry.flag(SettingKey.REPLACE_FOREIGN),
        entry.get(SettingKey.MASKS).isEmpty() || entry.flag(SettingKey.MASKS),
        entry
            .get(SettingKey.ERASE_WITHIN)
            .map(text -> time(entry, text))
            .orElse(DEFAULT_ERASE_WITHIN),
        entry.flag(SettingKey.FOLLOW_SCHEMA),
        ColumnNameListCodec.parse(entry.get(SettingKey.EXCLUDE_COLUMNS).orElse(""))
            .orElseThrow(
                () ->
                    entry.invalid(
                        SettingKey.EXCLUDE_COLUMNS,
                        "Give names with commas between them, and close each backquote.")));
  }

  private static Duration time(ValidatedTaskEntry entry, String text) {
    return DurationParser.parse(text)
        .filter(
            time -> time.compareTo(MIN_ERASE_WITHIN) >= 0 && time.compareTo(MAX_ERASE_WITHIN) <= 0)
        .orElseThrow(
            () ->
                entry.invalid(
                    SettingKey.ERASE_WITHIN,
                    "Give a time from 10s to 365d, with its unit, such as 30m or 24h."));
  }

  private static int maxTasks(ValidatedTaskEntry entry, String text) {
    if (text.equals("-1")) {
      return Integer.MAX_VALUE;
    }
    if (!text.matches("0*[1-9]\\d{0,17}")) {
      throw entry.invalid(
          SettingKey.MAX_TASKS, "Give a whole number from 1 up, or -1 for no limit.");
    }
    return (int) Math.min(Long.parseLong(text), Integer.MAX_VALUE);
  }

  private static long size(ValidatedTaskEntry entry, String text) {
    Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
    if (size.matches()) {
      int power = size.group(2) == null ? 0 : "kmg".indexOf(size.group(2)) + 1;
      double bytes = Double.parseDouble(size.group(1)) * (1L << (10 * power));
      if (bytes >= MIN_TARGET_SIZE && bytes <= MAX_TARGET_SIZE) {
        return (long) bytes;
      }
    }
    throw entry.invalid(SettingKey.TARGET_SIZE, "Give a size from 1KB to 4GB, such as 128MB.");
  }
}
