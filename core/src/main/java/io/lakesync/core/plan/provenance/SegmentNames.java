package io.lakesync.core.plan.provenance;

import java.util.Random;
import java.util.regex.Pattern;

/** Segment names: {@code lakesync_<swap>_<number>}, and {@code lakesync_<swap>_head}. */
public final class SegmentNames {
  private static final Pattern OURS = Pattern.compile("lakesync_[0-9a-z]{14,}_(\\d+|head)");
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
    return "lakesync_" + swap + "_";
  }
}
