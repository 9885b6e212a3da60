package io.lakesync.core.plan.provenance;

import java.util.Collection;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Segment names: {@code lakesync_<swap>_<number>} and {@code lakesync_<swap>_head}. A masked
 * segment's name goes on with {@code _on_<swap>_<number>} of its base, so that the names in the
 * lineage and the ideal state alone say which bases are still needed.
 */
public final class SegmentNames {
  private static final String PREFIX = "lakesync_";
  private static final String ON = "_on_";
  private static final Pattern OURS =
      Pattern.compile("lakesync_[0-9a-z]{14,}_(head|\\d+(_on_[0-9a-z]{14,}_\\d+)?)");
  private static final long RANDOM_FLOOR = 36L * 36 * 36 * 36 * 36;

  private SegmentNames() {}

  /** A swap id that sorts by time, and that no other swap of the table has had or will have. */
  public static String newSwapId(long nowMillis, Random random) {
    return Long.toString(nowMillis, Character.MAX_RADIX)
        + Long.toString(random.nextLong(RANDOM_FLOOR, 36 * RANDOM_FLOOR), Character.MAX_RADIX);
  }

  public static String data(String swap, int number) {
    return prefix(swap) + number;
  }

  /** A masked segment that shares its base with the segment that it replaces. */
  public static String masked(String swap, int number, String replaced) {
    return data(swap, number) + ON + baseOf(replaced).substring(PREFIX.length());
  }

  public static boolean isMasked(String segment) {
    return segment.contains(ON) && isOurs(segment);
  }

  /** The built segment that has this one's files: a masked segment's base, or else itself. */
  public static String baseOf(String segment) {
    return isMasked(segment)
        ? PREFIX + segment.substring(segment.indexOf(ON) + ON.length())
        : segment;
  }

  /** Those of the segments that have the files of one of the others, under whatever name. */
  public static Set<String> sharingFiles(Collection<String> segments, Collection<String> others) {
    Set<String> bases = others.stream().map(SegmentNames::baseOf).collect(Collectors.toSet());
    return segments.stream()
        .filter(segment -> bases.contains(baseOf(segment)))
        .collect(Collectors.toSet());
  }

  /** The bases of the masked ones among these segments. */
  public static Set<String> basesOf(Collection<String> segments) {
    return segments.stream()
        .filter(SegmentNames::isMasked)
        .map(SegmentNames::baseOf)
        .collect(Collectors.toSet());
  }

  public static String head(String swap) {
    return prefix(swap) + "head";
  }

  public static boolean isOurs(String segment) {
    return OURS.matcher(segment).matches();
  }

  public static boolean isHead(String segment) {
    return segment.endsWith("_head") && isOurs(segment);
  }

  /**
   * Whether this swap planned the segment itself. False for one that it took over from an
   * interrupted swap.
   */
  public static boolean namedBy(String swap, String segment) {
    return segment.startsWith(prefix(swap));
  }

  private static String prefix(String swap) {
    return PREFIX + swap + "_";
  }
}
